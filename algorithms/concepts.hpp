#pragma once

#include <pathlab/algorithms/graph/types.hpp>

// The optional members of heuristics, searches and graphs. Each is used where a type has it. What
// a type must have is in the concepts Graph and Heuristic.
namespace pathlab::kit {

// A heuristic with work to do for each goal before aim(). That work is part of the query's time.
template <class H>
concept PreparesForGoal =
    requires(H& heuristic, NodeId goal, Side side) { heuristic.prepare(goal, side); };

// Holds tables, whose size is reported as the memory of preprocessing.
template <class H>
concept ReportsTableBytes = requires(const H& heuristic) { heuristic.table_bytes(); };

// A search with work to do for each query before solve(). That work is part of the query's time.
template <class Search>
concept PreparesForQuery = requires(Search& search, Query query) { search.prepare(query); };

// Says how much memory it holds between queries.
template <class Search>
concept ReportsWorkspace = requires(const Search& search) { search.workspace_bytes(); };

// Says what it keeps for each node and each entry, if that differs from the default RecordSizes.
template <class Search>
concept ReportsRecordSizes = requires { Search::record_sizes(); };

// Tells its observer of each solution on the way to its answer.
template <class Search>
concept Anytime = requires { requires Search::anytime; };

}  // namespace pathlab::kit

namespace pathlab::detail {

// A search whose sides call the observer from two threads.
template <class Search>
concept RunsSidesAtOnce = requires { Search::concurrent; };

// A heuristic that raises its estimates as the search goes, as pathmax does.
template <class H, class G>
concept Learns = requires(H& heuristic, const G& graph) { heuristic.learn_around(graph, no_node); };

// A heuristic that reads a point for each node, which is worth prefetching.
template <class H>
concept ReadsPoints = requires(const H& heuristic) { heuristic.points(); };

// A graph that keeps the arcs of a node, and of a range of nodes, side by side in memory.
template <class G>
concept StoresArcs = requires(const G& graph, NodeId node) {
  graph.arcs(forward, node);
  graph.arcs(forward, node, node).front().head;
};

// A graph that makes its nodes as they are met, so that node_count() bounds nothing.
template <class G>
concept Grows = requires { G::grows; };

// Such a graph whose paths may cost more than 31 bits hold.
template <class G>
concept HasWideCosts = requires { G::has_wide_costs; };

// Such a graph that can forget the nodes which a search no longer holds; see LazyGraph.
template <class G>
concept Forgets = requires(const G& graph) { graph.is_crowded(); };

// A graph that leaves out successors according to where the search came from.
template <class G>
concept PrunesByParent = requires(const G& graph, NodeId node, void (*visit)(NodeId, Cost)) {
  graph.for_each_arc_after(node, node, visit);
};

}  // namespace pathlab::detail
