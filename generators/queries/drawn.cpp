#include <algorithm>
#include <bit>

#include <pathlab/generators/components.hpp>
#include <pathlab/generators/distance_scan.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/node_copies.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/random.hpp>

namespace pathlab::detail {
namespace {

// Two different members of `nodes`, which has at least two.
Query two_of(std::span<const NodeId> nodes, Random& random) {
  const std::size_t first = random.below(nodes.size());
  const std::size_t second = random.below(nodes.size() - 1);
  return {nodes[first], nodes[second < first ? second : second + 1]};
}

std::vector<NodeId> open_nodes(const Source& source) {
  std::vector<NodeId> nodes;
  for (NodeId node = 0, count = original_count(source); node < count; ++node) {
    if (is_open(source, node)) nodes.push_back(node);
  }
  if (nodes.size() < 2) {
    throw InputError("random queries need at least two open nodes; list the queries with 'pairs'");
  }
  return nodes;
}

// Of all copies of a node, only one stands for having arrived there.
bool ends_route(const Source& source, NodeId start, NodeId node) {
  const NodeId original = original_of(source, node);
  return original != start && arrival_at(source, original) == node;
}

[[noreturn]] void refuse_unconnected() {
  throw InputError(
      "no node of this graph can reach another; add edges, or ask for queries with "
      "{random: N, connected: false}");
}

// Every pair within a component is equally likely.
std::vector<SourceQuery> pairs_within_components(const Source& source, std::size_t count,
                                                 Random& random) {
  const Components components = components_of(source);
  std::vector<std::size_t> starts{0};  // of each component in `members`
  std::vector<std::uint64_t> pairs_up_to;
  std::uint64_t pairs = 0;
  for (const std::uint64_t size : components.sizes) {
    starts.push_back(starts.back() + size);
    pairs_up_to.push_back(pairs += size * (size - 1));
  }
  std::vector<NodeId> members(starts.back());
  std::vector<std::size_t> next = starts;
  for (const NodeId node : open_nodes(source)) members[next[components.of_node[node]]++] = node;
  if (pairs == 0) refuse_unconnected();

  std::vector<SourceQuery> queries(count);
  for (SourceQuery& query : queries) {
    const auto drawn =
        std::ranges::upper_bound(pairs_up_to, random.below(pairs)) - pairs_up_to.begin();
    query.ends = two_of(std::span(members).subspan(starts[drawn], components.sizes[drawn]), random);
  }
  return queries;
}

// What can be reached from a node of a directed graph.
class Reach {
 public:
  explicit Reach(const Network& network) : arcs_(network), marked_(network.node_count) {}

  // `start` comes first.
  const std::vector<NodeId>& from(NodeId start) {
    nodes_.assign(1, start);
    marked_[start] = true;
    for (std::size_t done = 0; done < nodes_.size(); ++done) {
      const NodeId node = nodes_[done];
      for (std::size_t index = 0; index < arcs_.degree(node); ++index) {
        const NodeId next = arcs_.arc(node, index).to;
        if (!marked_[next]) nodes_.push_back(next);
        marked_[next] = true;
      }
    }
    for (const NodeId node : nodes_) marked_[node] = false;
    return nodes_;
  }

 private:
  OutArcs arcs_;
  std::vector<bool> marked_;
  std::vector<NodeId> nodes_;
};

// Draws pairs until one is connected, which makes all such pairs equally likely. Where they are
// too rare for that, it takes the tail of a random arc and any node that this reaches.
std::vector<SourceQuery> reachable_pairs(const Source& source, std::size_t count, Random& random) {
  constexpr int tries = 200;
  const auto& network = std::get<Network>(source.graph);
  const std::vector<NodeId> nodes = open_nodes(source);
  const Components components = components_of(source);
  const std::vector<NodeId>& component = components.of_node;
  // The arcs between strong components settle most questions in far fewer steps than the graph.
  Network between{.node_count = components.sizes.size(), .directed = true};
  std::vector<NodeId> tails;
  for (const Arc& arc : network.arcs) {
    if (arc.from != arc.to) tails.push_back(original_of(source, arc.from));
    if (component[arc.from] == component[arc.to]) continue;
    between.arcs.push_back({component[arc.from], component[arc.to], 0});
  }
  if (tails.empty()) refuse_unconnected();
  Reach component_reach(between);
  std::optional<Reach> node_reach;

  const auto draw = [&]() -> Query {
    for (int attempt = 0; attempt < tries; ++attempt) {
      const Query pair = two_of(nodes, random);
      const NodeId from = component[pair.source];
      const NodeId to = component[arrival_at(source, pair.target)];
      if (from == to || std::ranges::count(component_reach.from(from), to) > 0) return pair;
    }
    if (!node_reach) node_reach.emplace(network);
    const NodeId start = tails[random.below(tails.size())];
    std::vector<NodeId> reached = node_reach->from(start);
    std::erase_if(reached, [&](NodeId node) { return !ends_route(source, start, node); });
    return {start, original_of(source, reached[random.below(reached.size())])};
  };
  std::vector<SourceQuery> queries(count);
  for (SourceQuery& query : queries) query.ends = draw();
  return queries;
}

}  // namespace

std::vector<SourceQuery> random_queries(const Source& source, std::size_t count, bool connected,
                                        std::uint64_t seed) {
  // Not the stream that a generator with the same seed has drawn the graph from.
  Random random(~seed);
  if (connected && may_have_one_way_arcs(source)) return reachable_pairs(source, count, random);
  if (connected) return pairs_within_components(source, count, random);
  const std::vector<NodeId> nodes = open_nodes(source);
  std::vector<SourceQuery> queries(count);
  for (SourceQuery& query : queries) query.ends = two_of(nodes, random);
  return queries;
}

std::vector<SourceQuery> rank_queries(const Source& source, std::size_t sources,
                                      std::uint64_t seed) {
  const std::size_t last = std::bit_floor(original_count(source));
  if (sources * std::countr_zero(last) > query_limit) {
    throw InputError(past_limit(query_limit, "queries"));
  }
  DistanceScan scan(source);
  std::vector<SourceQuery> queries;
  for (const SourceQuery& pair : random_queries(source, sources, true, seed)) {
    const NodeId start = pair.ends.source;
    std::size_t settled = 1;
    scan.run(start, [&](NodeId node, Cost /*distance*/) {
      if (ends_route(source, start, node) && std::has_single_bit(++settled)) {
        queries.push_back(
            {.ends = {start, original_of(source, node)}, .rank = std::countr_zero(settled)});
      }
      return settled < last;
    });
  }
  return queries;
}

std::vector<SourceQuery> sample_queries(const std::vector<SourceQuery>& queries, std::size_t count,
                                        std::uint64_t seed) {
  std::vector<SourceQuery> sample;
  Random(seed).choose(count, queries.size(),
                      [&](std::size_t index) { sample.push_back(queries[index]); });
  return sample;
}

}  // namespace pathlab::detail
