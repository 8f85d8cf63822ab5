#pragma once

#include <filesystem>

#include <pathlab/generators/formats/osm_profile.hpp>
#include <pathlab/generators/road_metric.hpp>
#include <pathlab/generators/source.hpp>

namespace pathlab::detail {

// An OpenStreetMap extract, as PBF or XML. Every node of a usable way is a node, named by its id.
Source read_osm(const std::filesystem::path& file, Profile profile, RoadMetric metric);

}  // namespace pathlab::detail
