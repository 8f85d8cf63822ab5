#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/algorithms/any_angle/line_of_sight.hpp>
#include <pathlab/algorithms/graph/renumbering.hpp>
#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/algorithms/voxels/voxel_grid.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/instance/lazy_problem.hpp>
#include <pathlab/experiments/instance/space_instance.hpp>
#include <pathlab/generators/corner_margin.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/alphabetical.hpp>

namespace pathlab {
namespace {

constexpr Cost largest_narrow_cost = std::numeric_limits<std::uint32_t>::max();

// Estimates are rounded down to whole units, so an arc should be about a million of them. Refining
// never makes arcs wider, and leaves room for heuristic weights.
void refine_unit(Network& network, std::vector<Cost>& estimates) {
  double total = 0;
  Cost dearest = 0;
  for (const Arc& arc : network.arcs) {
    total += static_cast<double>(arc.cost);
    dearest = std::max(dearest, arc.cost);
  }
  const double mean = total / std::max(1.0, static_cast<double>(network.arcs.size()));
  const auto may_refine_by = [&](Cost factor) {
    const auto times = static_cast<double>(factor);
    return factor <= 1'000'000 && mean * times < 1e7 && total * times < 0x1p47 &&
           network.unit <= cost_limit / factor &&
           (dearest > largest_narrow_cost || dearest * factor <= largest_narrow_cost);
  };
  Cost factor = 1;
  while (may_refine_by(10 * factor)) factor *= 10;
  network.unit *= factor;
  for (Arc& arc : network.arcs) arc.cost *= factor;
  for (Cost& estimate : estimates) estimate *= factor;
}

// For a map with a margin, whose steps become those of any-angle searches.
std::shared_ptr<const CornerMap> corners_of(GridMap& map) {
  constexpr std::uint32_t longest_side = 1 << 20;
  constexpr std::size_t most_corners = 45'000'000;
  const double side = map.frame ? map.frame->resolution : 1;
  const double step = static_cast<double>(map.straight) / static_cast<double>(map.unit());
  if (!map.terrain.empty() || std::abs(step - side) > 1e-6 * side)
    throw InputError("'moves: any' needs a grid without costs, and this one has terrain or costs");
  if (std::max(map.width, map.height) > longest_side || map.cells.size() > most_corners) {
    throw InputError(fmt::format("'moves: any' takes maps of up to {} corners, and {} along a side",
                                 most_corners, longest_side));
  }
  map.straight = CornerMap::unit;
  map.diagonal = CornerMap::diagonal;
  map.own_unit = std::llround(CornerMap::unit / side);
  const auto is_open = [&](std::size_t x, std::size_t y) {
    return map.cells[y * map.width + x] != Cell::blocked;
  };
  return std::make_shared<const CornerMap>(map.width - 1, map.height - 1, map.squeeze, is_open);
}

}  // namespace

Instance::Instance(Source source, std::uint64_t seed)
    : source_(detail::with_corner_margin(std::move(source))), seed_(seed), graph_(pack()) {
  if (costs().path_bound >= cost_limit) {
    throw InputError(fmt::format(
        "a path's cost could overflow: it must stay below {:.3g}; divide the weights by a constant",
        static_cast<double>(cost_limit) / static_cast<double>(unit())));
  }
}

Instance::Instance(const detail::SpaceInstance& space)
    : source_{.graph = Network{}}, seed_(space.seed()), graph_(pack()), space_(&space) {}

Instance::Instance(const VoxelGrid& voxels, std::uint64_t seed, const detail::LazyProblem* lazy)
    : source_{.graph = Network{.unit = voxel_steps[0]}},
      seed_(seed),
      graph_(pack()),
      voxels_(&voxels),
      lazy_(lazy) {}

Instance::Instance(const detail::LazyProblem& lazy, std::uint64_t seed)
    : source_{.graph = Network{}}, seed_(seed), graph_(pack()), lazy_(&lazy) {}

Instance::Packed Instance::pack() {
  if (auto* map = std::get_if<GridMap>(&source_.graph)) {
    if (!map->any_angle) return Grid(*map);
    corners_ = corners_of(*map);
    return corner_grid(*corners_);
  }
  auto& network = std::get<Network>(source_.graph);
  if (network.node_count > 0) refine_unit(network, source_.estimates);
  const bool narrow = std::ranges::all_of(
      network.arcs, [](const Arc& arc) { return arc.cost <= largest_narrow_cost; });
  const auto packed = [&]() -> Packed {
    if (narrow)
      return FlatGraph<>(network.node_count, network.arcs, network.directed, packed_nodes_);
    return FlatGraph<Cost>(network.node_count, network.arcs, network.directed, packed_nodes_);
  };
  packed_nodes_ =
      !network.points.empty()
          ? detail::hilbert_numbers(network.points)
          : std::visit([](auto&& graph) { return detail::depth_first_numbers(graph); }, packed());
  source_nodes_.resize(packed_nodes_.size());
  for (NodeId node = 0; node < packed_nodes_.size(); ++node)
    source_nodes_[packed_nodes_[node]] = node;
  return packed();
}

Cost Instance::unit() const {
  if (lazy_ != nullptr) return lazy_->traits().unit;
  if (const auto* map = std::get_if<GridMap>(&source_.graph)) return map->unit();
  return std::get<Network>(source_.graph).unit;
}

std::size_t Instance::node_count() const {
  return visit([](const auto& graph) { return graph.node_count(); });
}

bool Instance::directed() const {
  if (lazy_ != nullptr) return lazy_->traits().directed;
  return visit([](const auto& graph) { return graph.directed(); });
}

const CostProfile& Instance::costs() const {
  if (voxels_ != nullptr) return voxels_->costs();
  if (space_ != nullptr) return space_->costs();
  if (lazy_ != nullptr) return lazy_->traits().costs;
  return visit([](const auto& graph) -> const CostProfile& { return graph.costs(); });
}

std::span<const Point> Instance::points() const {
  const auto* network = std::get_if<Network>(&source_.graph);
  if (!points_.empty() || (network != nullptr && network->points.empty())) return points_;
  points_.resize(node_count());
  for (NodeId node = 0; node < points_.size(); ++node) {
    if (network == nullptr) {
      const auto [x, y] = grid()->layout().position(node);
      const auto& frame = std::get<GridMap>(source_.graph).frame;
      const double side = frame ? frame->resolution : 1;
      points_[node] = {static_cast<double>(x) * side, static_cast<double>(y) * side};
    } else {
      const Point& point = network->points[source_nodes_[node]];
      points_[node] = network->geometry == Geometry::geographic ? on_globe(point) : point;
    }
  }
  return points_;
}

std::span<const NodeId> Instance::name_ranks() const {
  if (!name_ranks_.empty()) return name_ranks_;
  std::vector<std::pair<std::string, NodeId>> keys(detail::node_count(source_));
  for (NodeId node = 0; node < keys.size(); ++node)
    keys[node] = {detail::alphabetical_key(detail::node_name(source_, node)), node};
  std::ranges::sort(keys);
  name_ranks_.resize(node_count());
  for (NodeId rank = 0; rank < keys.size(); ++rank)
    name_ranks_[packed_node(keys[rank].second)] = rank;
  return name_ranks_;
}

NodeId Instance::packed_node(NodeId source_node) const {
  const auto* map = std::get_if<GridMap>(&source_.graph);
  if (map == nullptr) return packed_nodes_[source_node];
  return grid()->layout().node_at(source_node % map->width, source_node / map->width);
}

NodeId Instance::source_node(NodeId packed_node) const {
  const auto* map = std::get_if<GridMap>(&source_.graph);
  if (map == nullptr) return source_nodes_[packed_node];
  const auto [x, y] = grid()->layout().position(packed_node);
  const bool inside = x >= 0 && x < map->width && y >= 0 && y < map->height;
  return inside ? static_cast<NodeId>(y * map->width + x) : no_node;
}

std::string Instance::name_of(NodeId packed_node) const {
  return detail::node_name(source_, source_node(packed_node));
}

bool Instance::is_valid(Query query) const {
  const auto* map = std::get_if<GridMap>(&source_.graph);
  return map == nullptr ||
         (map->cells[query.source] != Cell::blocked && map->cells[query.target] != Cell::blocked);
}

}  // namespace pathlab
