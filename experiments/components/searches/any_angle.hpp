#pragma once

#include <vector>

#include <pathlab/experiments/plugin/search_descriptors.hpp>

namespace pathlab::detail {

std::vector<AlgorithmDescriptor> any_angle_algorithms();

// Gives the option `smooth` to an algorithm that can run between corners, and has a single answer.
void offer_smoothing(AlgorithmDescriptor& algorithm);

}  // namespace pathlab::detail
