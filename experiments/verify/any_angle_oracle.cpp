#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/property_map/function_property_map.hpp>

#include <pathlab/experiments/verify/any_angle_oracle.hpp>
#include <pathlab/experiments/verify/plain_corners.hpp>

namespace pathlab::detail {
namespace {

using SightGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, NodeId, std::size_t>;

std::vector<NodeId> later_neighbours(NodeId corner, const PlainCorners& corners,
                                     std::uint64_t& work) {
  const MapCorner from = corners.all()[corner];
  const auto is_wanted = [&](NodeId other) {
    return other > corner && corners.is_tangent(corner, corners.all()[other] - from);
  };
  return corners.seen_from(from, is_wanted, work);
}

// Above 5,000 corners, a sample of them shows what the whole graph would take.
bool can_afford(const PlainCorners& corners) {
  constexpr std::size_t always = 5'000;
  constexpr std::size_t never = 250'000;
  constexpr std::uint64_t most_work = 2'000'000'000;
  constexpr std::size_t most_edges = 15'000'000;
  const std::size_t count = corners.all().size();
  if (count <= always || count > never) return count <= always;
  const std::size_t stride = (count / 200) | 1;
  std::uint64_t work = 0;
  std::size_t edges = 0;
  for (std::size_t corner = 0; corner < count; corner += stride) {
    edges += later_neighbours(static_cast<NodeId>(corner), corners, work).size();
    if (work * stride > most_work || edges * stride > most_edges) return false;
  }
  return true;
}

SightGraph sight_graph(const PlainCorners& corners) {
  const auto count = static_cast<NodeId>(corners.all().size());
  std::vector<std::pair<NodeId, NodeId>> arcs;
  std::uint64_t work = 0;
  for (NodeId corner = 0; corner < count; ++corner) {
    for (const NodeId other : later_neighbours(corner, corners, work))
      arcs.insert(arcs.end(), {{corner, other}, {other, corner}});
  }
  return {boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), count};
}

double straight_line(MapCorner from, MapCorner to) {
  const auto [x, y] = to - from;
  return std::sqrt(static_cast<double>(x * x + y * y));
}

// Boost's searches are stopped by an exception.
struct LastCorner {
  NodeId corner;
};

template <class IsLast>
struct StopAtLast : boost::default_dijkstra_visitor {
  void examine_vertex(NodeId corner, const SightGraph& /*graph*/) const {
    if (is_last(corner)) throw LastCorner{corner};
  }

  IsLast is_last;
};

}  // namespace

struct AnyAngleOracle::State {
  explicit State(const PlainSegments& plain) : rules(plain), corners(plain) {}

  PlainSegments rules;
  PlainCorners corners;
  bool is_affordable = can_afford(corners);
  std::mutex mutex;
  std::optional<SightGraph> graph;
};

AnyAngleOracle::AnyAngleOracle(const PlainSegments& rules)
    : state_(std::make_unique<State>(rules)) {}
AnyAngleOracle::~AnyAngleOracle() = default;

std::size_t AnyAngleOracle::corner_count() const { return state_->corners.all().size(); }
bool AnyAngleOracle::is_affordable() const { return state_->is_affordable; }

// Dijkstra's algorithm starts from all the corners that the source sees. Each arc is charged what
// it adds to the way so far plus the straight line to the target. So the first corner to be settled
// that sees the target ends a shortest path.
std::optional<long double> AnyAngleOracle::shortest_length(MapCorner source,
                                                           MapCorner target) const {
  const PlainSegments& rules = state_->rules;
  const std::vector<MapCorner>& corners = state_->corners.all();
  const auto sees_target = [&](MapCorner from) {
    return from == target || (rules.may_end(target, from - target) && rules.is_clear(from, target));
  };
  if (rules.may_end(source, target - source) && sees_target(source))
    return plain_length(std::vector{source, target});
  if (const std::scoped_lock lock(state_->mutex); !state_->graph)
    state_->graph = sight_graph(state_->corners);
  const SightGraph& graph = *state_->graph;

  const auto by_way_of = [&](MapCorner from, MapCorner corner) {
    return static_cast<long double>(straight_line(from, corner)) + straight_line(corner, target);
  };
  const auto detour = [&](SightGraph::edge_descriptor arc) {
    const MapCorner from = corners[boost::source(arc, graph)];
    const MapCorner to = corners[boost::target(arc, graph)];
    return std::max(0.0L, by_way_of(from, to) - straight_line(from, target));
  };
  constexpr long double far = std::numeric_limits<double>::max();
  std::vector<long double> lengths(corners.size(), far);
  std::vector<NodeId> parents(corners.size(), no_node);
  std::uint64_t work = 0;
  const auto may_start = [&](NodeId first) {
    return rules.may_end(source, corners[first] - source);
  };
  const std::vector<NodeId> firsts = state_->corners.seen_from(source, may_start, work);
  for (const NodeId first : firsts) lengths[first] = by_way_of(source, corners[first]);

  const auto index = get(boost::vertex_index, graph);
  const auto is_last = [&](NodeId corner) { return sees_target(corners[corner]); };
  try {
    boost::dijkstra_shortest_paths_no_init(
        graph, firsts.begin(), firsts.end(),
        boost::make_iterator_property_map(parents.begin(), index),
        boost::make_iterator_property_map(lengths.begin(), index),
        boost::make_function_property_map<SightGraph::edge_descriptor>(detour), index,
        std::less<>(), std::plus<>(), 0.0L, StopAtLast<decltype(is_last)>{{}, is_last});
  } catch (const LastCorner& last) {
    std::vector<MapCorner> path{target};
    for (NodeId corner = last.corner; corner != no_node; corner = parents[corner])
      path.push_back(corners[corner]);
    path.push_back(source);
    return plain_length(path);
  }
  return std::nullopt;
}

}  // namespace pathlab::detail
