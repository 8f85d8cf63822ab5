#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include <pathlab/generators/node_copies.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/words.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {
namespace {

// The number that `text` spells, if it is one of the `count` numbers from `first`.
std::optional<NodeId> offset_within(std::string_view text, std::int64_t first, std::size_t count) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  if (number < first || number >= first + static_cast<std::int64_t>(count)) return std::nullopt;
  return static_cast<NodeId>(number - first);
}

// What near twins have in common.
std::string twin_key(const std::string& name) {
  const std::string key = folded(name);
  return key.substr(0, key.find_last_not_of('.') + 1);
}

// "(0, 1)" for 0,1 and for (0,1).
std::string as_tuple(std::string_view name) {
  std::string text;
  for (const char letter : name) {
    if (letter != ' ') text += letter;
    if (letter == ',') text += ' ';
  }
  return text.starts_with('(') ? text : "(" + text + ")";
}

}  // namespace

std::size_t node_count(const Source& source) {
  if (source.voxels) {
    const auto [width, height, depth] = source.voxels->size();
    return static_cast<std::size_t>(width * height * depth);
  }
  if (const auto* map = std::get_if<GridMap>(&source.graph)) return map->cells.size();
  return std::get<Network>(source.graph).node_count;
}

std::string node_name(const Source& source, NodeId node) {
  if (source.voxels) return voxel_name(source.voxels->layout().position(node));
  if (const auto* map = std::get_if<GridMap>(&source.graph)) {
    return fmt::format("{},{}", node % map->width, node / map->width);
  }
  const auto& network = std::get<Network>(source.graph);
  return network.names.empty() ? std::to_string(network.first_number + node) : network.names[node];
}

void note_near_twins(Source& source) {
  const std::vector<std::string>& names = std::get<Network>(source.graph).names;
  std::unordered_map<std::string, const std::string*> seen;
  // Numbers come last, and are only looked up: no two are twins, and there may be millions.
  for (const bool numbers : {false, true}) {
    for (const std::string& name : names) {
      if (parse_count(name).has_value() != numbers) continue;
      const auto twin = numbers ? seen.find(name) : seen.try_emplace(twin_key(name), &name).first;
      if (twin == seen.end() || twin->second == &name) continue;
      source.notes.push_back(
          fmt::format("{} and {} are two nodes; if they are one, spell them alike",
                      excerpt(*twin->second), excerpt(name)));
      return;
    }
  }
}

NodeFinder::NodeFinder(const Source& source) : source_(source) {
  if (const auto* network = std::get_if<Network>(&source.graph)) {
    by_name_.reserve(network->names.size());
    for (NodeId node = 0; node < network->names.size(); ++node) {
      by_name_.emplace(network->names[node], node);
    }
  }
}

std::optional<NodeId> NodeFinder::find(std::string_view name) const {
  if (const auto* map = std::get_if<GridMap>(&source_.graph)) {
    const std::size_t comma = name.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const auto x = offset_within(name.substr(0, comma), 0, map->width);
    const auto y = offset_within(name.substr(comma + 1), 0, map->height);
    if (!x || !y) return std::nullopt;
    return *y * map->width + *x;
  }
  const auto& network = std::get<Network>(source_.graph);
  if (network.names.empty()) return offset_within(name, network.first_number, network.node_count);
  auto found = by_name_.find(name);
  if (found == by_name_.end() && name.find(',') != std::string_view::npos) {
    found = by_name_.find(as_tuple(name));
  }
  if (found == by_name_.end()) return std::nullopt;
  return found->second;
}

NodeId NodeFinder::at(std::string_view name, const Location& where) const {
  if (const auto node = find(name)) return *node;
  const auto count = static_cast<NodeId>(original_count(source_));
  if (count == 0)
    throw InputError(where, fmt::format("unknown node '{}': the graph is empty", name));
  if (const auto* network = std::get_if<Network>(&source_.graph)) {
    const auto twin = std::ranges::find(network->names, twin_key(std::string(name)), twin_key);
    if (twin != network->names.end()) {
      throw InputError(
          where,
          fmt::format("unknown node '{}'; did you mean '{}'? Letter case and Unicode form count",
                      name, *twin));
    }
  }
  const auto* map = std::get_if<GridMap>(&source_.graph);
  throw InputError(
      where,
      fmt::format("unknown node '{}'; this graph's nodes run from '{}' to '{}'{}", name,
                  node_name(source_, 0), node_name(source_, count - 1),
                  map != nullptr && map->frame ? ", and a place in metres needs 'near'" : ""));
}

}  // namespace pathlab::detail
