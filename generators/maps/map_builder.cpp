#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/generators/maps/map_builder.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

constexpr std::size_t most_values_named = 6;

}  // namespace

std::string unknown_cell(std::string_view letter, std::string_view known) {
  return fmt::format(
      "unknown cell {0}; {1}. Give other letters a cost, or block them, as in "
      "cells: {{{0}: 1}} or cells: {{{0}: blocked}}",
      excerpt(letter), known);
}

bool BlockedValues::blocks(double value) const {
  // An array of floats holds 0.1 as the nearest float.
  return std::ranges::any_of(values, [&](double wall) {
    return std::isnan(wall)
               ? std::isnan(value)
               : value == wall || (wall != std::floor(wall) && value == static_cast<float>(wall));
  });
}

MapBuilder::MapBuilder(std::uint64_t width, std::uint64_t height, Location where,
                       NumberMeaning meaning)
    : map_(sized_map(width, height, where)),
      where_(std::move(where)),
      meaning_(std::move(meaning)) {
  if (width == 0 || height == 0) throw InputError(where_, "this map has no cells");
}

void MapBuilder::add(Ground ground) {
  if (ground.cost != 1 || !costs_.empty()) {
    costs_.resize(map_.cells.size(), 1);
    costs_.push_back(ground.cost);
  }
  map_.cells.push_back(ground.kind);
}

void MapBuilder::add_number(double value) {
  if (meaning_.blocked && meaning_.blocked->blocks(value)) return add({Cell::blocked});
  if (meaning_.are_costs) {
    if (value < 0) {
      fail(fmt::format(
          "costs {0:g}, and a cost must be positive; if it is a wall, add 'blocked: {0:g}'",
          value));
    }
    return add(value > 0 && std::isfinite(value) ? Ground{.cost = value} : Ground{Cell::blocked});
  }
  if (!meaning_.blocked) {
    throw InputError({where_.file},
                     "this map holds numbers, and maps disagree on which is a wall; say "
                     "'blocked: 1' or 'blocked: 0', or 'values: costs' if each is a cell's cost");
  }
  if (!std::isfinite(value))
    fail(fmt::format("holds {0}; if it is a wall, list it, as in 'blocked: [1, {0}]'", value));
  if (open_values_.size() <= most_values_named) open_values_.insert(value);
  add({});
}

void MapBuilder::fail(const std::string& message) const {
  const std::size_t cell = map_.cells.size();
  throw InputError(where_,
                   fmt::format("cell {},{} {}", cell % map_.width, cell / map_.width, message));
}

Source MapBuilder::finish(const GridRules& rules) {
  const std::string open_values =
      fmt::format("{:g}{}", fmt::join(open_values_, ", "),
                  open_values_.size() > most_values_named ? " and perhaps more" : "");
  const bool are_several = open_values_.size() > 1;
  // As when 'blocked: 1' meets a map of 0 and 255.
  if (are_several && !meaning_.blocked->values.empty() &&
      std::ranges::count(map_.cells, Cell::blocked) == 0) {
    throw InputError({where_.file},
                     fmt::format("no cell holds what 'blocked' names: they hold {}; name the "
                                 "walls' value, or say 'blocked: []' if there are none",
                                 open_values));
  }
  Source source = finished_map(std::move(map_), costs_, rules);
  if (are_several) {
    source.notes.push_back(fmt::format(
        "the open cells hold {}, and all cost the same; see 'blocked' and 'values'", open_values));
  }
  return source;
}

}  // namespace pathlab::detail
