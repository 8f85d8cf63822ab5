#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pathlab/experiments/plugin/graph_descriptors.hpp>
#include <pathlab/generators/grid_rules.hpp>
#include <pathlab/generators/road_metric.hpp>

// Options and values that several generators and formats read in the same way.
namespace pathlab::detail {

// `options` followed by `moves`, `diagonal` and the other rules of a grid.
std::vector<Option> with_grid_rules(std::vector<Option> options);
GridRules grid_rules_in(const Options& options);

// Empty if the option is absent.
std::filesystem::path file_if_given(const Options& options, std::string_view name);

// In these two, `fallback` describes the format's own choice.
Option directed_option(const std::string& fallback = "as the file says");
std::optional<bool> direction_in(const Options& options);
Option geometry_option(const std::string& fallback);
std::optional<Geometry> geometry_in(const Options& options);

Option metric_option();
RoadMetric metric_in(const Options& options);

// The graphs that are typed into the suite.
FormatDescriptor inline_edges_format();
GeneratorDescriptor painted_grid_generator();

}  // namespace pathlab::detail
