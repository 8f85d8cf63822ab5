#include <algorithm>

#include <pathlab/experiments/components/sources/shared_options.hpp>
#include <pathlab/experiments/instance/queries.hpp>

namespace pathlab::detail {

std::vector<Option> with_grid_rules(std::vector<Option> options) {
  options.push_back(
      {.name = "moves",
       .type = Option::choice,
       .summary = "neighbours of a cell, or any for straight segments between corners",
       .fallback = "8",
       .choices = {"4", "8", "any"}});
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
  options.push_back({.name = "squeeze",
                     .type = Option::flag,
                     .summary = "with moves: any, a path may pass between two blocked cells that "
                                "touch at a corner; by default false"});
  options.push_back(listed_option());
  return options;
}

GridRules grid_rules_in(const Options& options) {
  GridRules rules{.moves = options.text("moves") == "4" ? 4 : 8,
                  .any_angle = options.text("moves") == "any",
                  .squeeze = options.has("squeeze") && options.flag("squeeze")};
  if (options.text("diagonal") != "sqrt2") rules.diagonal = options.fraction("diagonal");
  const auto chosen = [&](const char* option, const auto& names) {
    return options.has(option) ? std::ranges::find(names, options.text(option)) - names : 0;
  };
  rules.corner_cutting = static_cast<CornerCutting>(chosen("corner_cutting", corner_cutting_names));
  rules.charge = static_cast<Charge>(chosen("charge", charge_names));
  if (rules.squeeze && !rules.any_angle)
    options.fail("squeeze", "'squeeze' is for 'moves: any'; with 8 moves, see 'corner_cutting'");
  if (rules.any_angle && rules.diagonal)
    options.fail("diagonal", "with 'moves: any' a segment costs its length; remove 'diagonal'");
  if (rules.any_angle && rules.corner_cutting != CornerCutting::never)
    options.fail("corner_cutting", "with 'moves: any' a path may touch any corner; see 'squeeze'");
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
