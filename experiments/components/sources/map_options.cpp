#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/components/sources/map_options.hpp>
#include <pathlab/experiments/suite/validate.hpp>
#include <pathlab/generators/maps/text_grid.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

Ground ground_in(const Value& meaning) {
  const std::string word = lowered(meaning.text);
  if (word == "blocked") return {Cell::blocked};
  if (word == "open") return {Cell::land};
  if (word == "water") return {Cell::water};
  const auto cost = number_in_map(word);
  if (!cost || *cost < 0 || word == "true" || word == "false") {
    meaning.fail(fmt::format("the cell {} must have a positive cost, or be open, blocked or water",
                             excerpt(meaning.key)));
  }
  return *cost > 0 && std::isfinite(*cost) ? Ground{.cost = *cost} : Ground{Cell::blocked};
}

std::vector<Value> walls_in(const Options& options) {
  if (!options.has("blocked")) return {};
  std::vector<Value> walls = one_or_many(options.value("blocked"));
  for (const Value& wall : walls) {
    if (wall.kind != Value::scalar) wall.fail("'blocked' is one value or a list, such as [1, -1]");
  }
  return walls;
}

}  // namespace

Option cells_option() {
  return {
      "cells", Option::structure,
      "what letters stand for: a cost, open, blocked or water, as in {E: 1, A: 2.5, X: blocked}"};
}

Legend legend_in(const Options& options) {
  Legend legend;
  if (options.has("cells")) {
    const Value& cells = options.value("cells");
    if (cells.kind != Value::map) cells.fail("'cells' is a map such as {E: 1, A: 2.5, X: blocked}");
    for (const Value& meaning : cells.items) {
      if (meaning.key != "description") legend[meaning.key] = ground_in(meaning);
    }
  }
  for (const Value& wall : walls_in(options)) {
    if (!number_in_map(wall.text)) legend[wall.text] = {Cell::blocked};
  }
  return legend;
}

Option blocked_option() {
  return {"blocked", Option::structure,
          "the value of a wall, or a list of them; needed for numbers that are not costs"};
}

Option values_option() {
  return {.name = "values",
          .type = Option::choice,
          .summary = "what numbers tell: only where the walls are, or each cell's cost",
          .fallback = "walls",
          .choices = {"walls", "costs"}};
}

BlockedValues blocked_values_in(const Options& options) {
  BlockedValues blocked;
  for (const Value& wall : walls_in(options)) {
    if (const auto number = number_in_map(wall.text)) {
      blocked.values.push_back(*number);
    } else if (options.text("format") != "grid") {
      wall.fail(fmt::format("an array holds numbers, so it cannot hold {}", excerpt(wall.text)));
    }
  }
  return blocked;
}

NumberMeaning number_meaning_in(const Options& options) {
  NumberMeaning meaning{.are_costs = options.text("values") == "costs"};
  const BlockedValues blocked = blocked_values_in(options);
  // Naming a letter says nothing about the numbers.
  if (!blocked.values.empty() || (options.has("blocked") && walls_in(options).empty()))
    meaning.blocked = blocked;
  return meaning;
}

}  // namespace pathlab::detail
