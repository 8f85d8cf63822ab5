#pragma once

#include <optional>

#include <pathlab/experiments/suite/space_descriptors.hpp>

// Estimates of how many moves are to go, whatever they cost. Absent where nothing suggests one.
namespace pathlab::detail {

std::optional<HeuristicPlan> moves_to_go(const Instance& instance);
std::optional<spaces::Heuristic> moves_to_go(const spaces::Space& space);

}  // namespace pathlab::detail
