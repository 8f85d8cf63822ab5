#include <algorithm>

#include <pathlab/experiments/components/sources/shared_options.hpp>

namespace pathlab::detail {

std::vector<Option> with_grid_rules(std::vector<Option> options) {
  options.push_back({.name = "moves",
                     .type = Option::choice,
                     .summary = "neighbours of a cell",
                     .fallback = "8",
                     .choices = {"4", "8"}});
  options.push_back({.name = "diagonal",
                     .type = Option::number,
                     .summary = "cost of a diagonal move",
                     .fallback = "sqrt2",
                     .least = 1,
                     .most = 2,
                     .choices = {"sqrt2"}});
  // These have no declared default, so that results show them only where they are used.
  options.push_back(
      {.name = "corner_cutting",
       .type = Option::choice,
       .summary = "a diagonal may pass a single blocked cell, or always even two; by "
                  "default never",
       .choices = {std::begin(corner_cutting_names), std::end(corner_cutting_names)}});
  options.push_back({.name = "charge",
                     .type = Option::choice,
                     .summary = "a move pays for the cell entered, or by default the mean of both",
                     .choices = {std::begin(charge_names), std::end(charge_names)}});
  return options;
}

GridRules grid_rules_in(const Options& options) {
  GridRules rules{.moves = static_cast<int>(options.integer("moves"))};
  if (options.text("diagonal") != "sqrt2") rules.diagonal = options.fraction("diagonal");
  const auto chosen = [&](const char* option, const auto& names) {
    return options.has(option) ? std::ranges::find(names, options.text(option)) - names : 0;
  };
  rules.corner_cutting = static_cast<CornerCutting>(chosen("corner_cutting", corner_cutting_names));
  rules.charge = static_cast<Charge>(chosen("charge", charge_names));
  return rules;
}

std::filesystem::path file_if_given(const Options& options, std::string_view name) {
  return options.has(name) ? options.file(name) : std::filesystem::path();
}

Option directed_option(const std::string& fallback) {
  return {.name = "directed",
          .type = Option::flag,
          .summary = "whether edges lead one way only; by default " + fallback};
}

std::optional<bool> direction_in(const Options& options) {
  return options.has("directed") ? std::optional(options.flag("directed")) : std::nullopt;
}

Option geometry_option(const std::string& fallback) {
  return {.name = "geometry",
          .type = Option::choice,
          .summary = "what the coordinates are; by default " + fallback,
          .choices = {"plane", "geographic"}};
}

std::optional<Geometry> geometry_in(const Options& options) {
  if (!options.has("geometry")) return std::nullopt;
  return options.text("geometry") == "plane" ? Geometry::plane : Geometry::geographic;
}

Option metric_option() {
  return {.name = "metric",
          .type = Option::choice,
          .summary = "what an arc costs: metres or seconds",
          .fallback = "distance",
          .choices = {"distance", "time"}};
}

RoadMetric metric_in(const Options& options) {
  return options.text("metric") == "time" ? RoadMetric::time : RoadMetric::distance;
}

}  // namespace pathlab::detail
