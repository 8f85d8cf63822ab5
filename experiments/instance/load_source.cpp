#include <algorithm>

#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/experiments/suite/suite.hpp>
#include <pathlab/generators/node_copies.hpp>
#include <pathlab/generators/structure.hpp>

namespace pathlab::detail {
namespace {

// A mistake in a user's generator should give a message, and not a read past the end of an array.
void check_network(const Network& network) {
  const std::size_t count = network.node_count;
  const auto is_sound = [&](const Arc& arc) {
    return arc.from < count && arc.to < count && arc.cost >= 0;
  };
  const auto fits = [&](const auto& list) { return list.empty() || list.size() == count; };
  const std::vector<NodeId>& originals = network.originals;
  if (!originals.empty() && (!network.directed || !std::ranges::is_sorted(originals) ||
                             originals.back() + originals.size() >= count)) {
    throw InputError(
        "this graph is malformed: only a directed one may have copies of nodes, and their "
        "originals must be other nodes, in rising order");
  }
  if (std::ranges::all_of(network.arcs, is_sound) && fits(network.points) && fits(network.names) &&
      network.unit > 0) {
    return;
  }
  throw InputError(
      "this graph is malformed: arcs must join nodes below node_count at a cost from 0 up, points "
      "and names must be absent or one for each node, and the unit must be positive");
}

}  // namespace

Source load_source(const GraphEntry& entry) {
  const Options& options = entry.options;
  if (entry.space != nullptr)
    throw InputError("this works only on a graph that is stored, and not on a state space");
  Source source = entry.make(options);
  if (source.voxels)
    throw InputError("this works only on a graph that is stored, and not on voxels");
  if (!source.coarse_rounding.empty() && !(options.has("round") && options.flag("round")))
    options.fail(options.has("file") ? "file" : "edges", source.coarse_rounding);
  if (const auto* network = std::get_if<Network>(&source.graph)) check_network(*network);
  if (options.has("component") && options.text("component") == "largest")
    keep_largest_component(source);
  if (!source.estimates.empty()) source.estimates_target = source.queries.at(0).ends.target;
  Value queries = queries_asked_of(entry, source).values();
  if (options.has("listed") && queries.find("listed") == nullptr)
    queries.set("listed", options.value("listed"));
  source.queries =
      make_queries(source, Options(queries), static_cast<std::uint64_t>(options.integer("seed")));
  if (entry.added_query) {
    const std::vector<SourceQuery> added = resolve_queries(source, {*entry.added_query});
    if (added.empty()) throw InputError("this query has an end outside the largest component");
    source.queries.push_back(added.front());
  }
  for (SourceQuery& query : source.queries) query.ends = route_ends(source, query.ends);
  return source;
}

}  // namespace pathlab::detail
