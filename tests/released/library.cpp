#include "client.hpp"

using namespace pathlab;

namespace {

const std::vector<Point> points{{0, 0, 0}, {3, 4, 0}, {6, 0, 0}};
const std::vector<Arc> arcs{{0, 1, 500}, {1, 2, 500}, {0, 2, 1200}};
constexpr Query query{0, 2};

// It has the released events and no others, since it does not derive from Unobserved.
struct OwnObserver {
  int expansions = 0;
  Cost meeting = infinite_cost;

  void opened(Side, NodeId, NodeId, Cost, NodeState) {}
  void expanded(Side, NodeId, Cost, Bound bound) { expansions += bound.scale > 0; }
  void dropped(Side, NodeId) {}
  void generated(Side, std::size_t) {}
  void queued(Side, std::size_t) {}
  void met(NodeId, Cost cost) { meeting = cost; }
};

struct OwnListener final : Listener {
  int events = 0;

  void opened(Side, NodeId, NodeId, Cost, NodeState) override { ++events; }
  void expanded(Side, NodeId, Cost, Bound) override { ++events; }
  void dropped(Side, NodeId) override { ++events; }
  void met(NodeId, Cost) override { ++events; }
};

// The least that the concepts ask for.
struct OwnGraph {
  std::size_t node_count() const { return 3; }
  bool directed() const { return true; }
  CostProfile costs() const { return {7, 7, 7, 21, 1.0}; }
  void for_each_arc(Side side, NodeId node, auto&& visit) const {
    if (node != goal_of(query, side)) visit(side == forward ? node + 1 : node - 1, Cost{7});
  }
};

struct OwnHeuristic {
  NodeId prepared = no_node;

  void prepare(NodeId goal, Side) { prepared = goal; }
  void aim(NodeId, Side) {}
  int operator()(NodeId) { return 0; }
  std::size_t table_bytes() const { return 9; }
};

static_assert(Graph<OwnGraph> && Heuristic<OwnHeuristic> && Heuristic<ZeroHeuristic>);
static_assert(Guarantee::none < Guarantee::admissible &&
              Guarantee::admissible < Guarantee::consistent);
static_assert(start_of(query, opposite(backward)) == query.source && cost_limit < infinite_cost);
static_assert(NodeState::fresh != NodeState::open && NodeState::open != NodeState::closed);

void use_own_types() {
  const OwnGraph graph;
  const CostProfile costs = profile_costs(graph);
  check(costs.cheapest == 7 && costs.typical == 7 && costs.dearest == 7);
  check(costs.path_bound == 21 && costs.mean_degree == 1);

  AnyHeuristic heuristic = OwnHeuristic{};
  heuristic.prepare(2, forward);
  check(heuristic.as<OwnHeuristic>()->prepared == 2 && heuristic.table_bytes() == 9);

  OwnObserver observer;
  AStar one_sided(graph, heuristic);
  one_sided.prepare(query);
  check(one_sided.solve(query, observer).cost == 14 && observer.expansions == 3);
  check(one_sided.workspace_bytes() > 0 && one_sided.record_sizes().node == RecordSizes{}.node);
  check(one_sided.solve({2, 0}, observer).outcome == Outcome::unreachable);
  auto copy = one_sided;
  check(copy.solve(query, observer).cost == 14);
  for (const Stop stop : {Stop::proven, Stop::first_meeting}) {
    for (const Direction direction : {Direction::alternate, Direction::smaller_open}) {
      BidirectionalAStar two_sided(graph, heuristic, {}, direction, stop);
      two_sided.prepare(query);
      check(two_sided.solve(query, observer).cost == 14 && observer.meeting == 14);
      check(two_sided.workspace_bytes() > 0);
      check(decltype(two_sided)(two_sided).solve(query, observer).cost == 14);
    }
  }
}

void use_a_network() {
  const FlatGraph<> graph(points.size(), arcs, false);
  const FlatGraph<>::PackedArc first = graph.arcs(forward, 0).front();
  check(first.head == 1 && first.cost == 500 && graph.arcs(backward, 0, 3).size() == 6);
  check(graph.arc_count() == 6 && graph.bytes() > 0 && !graph.directed());
  check(FlatGraph<Cost>(3, arcs, true, std::vector<NodeId>{2, 1, 0}).arcs(forward, 0).empty());

  const SafeScale safe = safe_scale(graph, points);
  check(safe.limiting_arc == arcs[0]);
  const PointDistance<> straight_line(points, safe.scale);
  check(straight_line.points().size() == 3);
  for (const Ties ties : {Ties::high_g, Ties::low_g, Ties::lifo, Ties::fifo}) {
    for (const QueueKind queue : {QueueKind::heap, QueueKind::bucket}) {
      AStar search(graph, straight_line, {Fraction{1, 1}, ties, true, queue, Limits{9, 60}},
                   backward);
      const Answer answer = search.solve({.source = 0, .target = 2});
      check(answer.outcome == Outcome::found && path_cost(graph, answer.path) == 1000);
    }
  }
  check(AStar(graph, straight_line, {.limits = {.expansions = 1}}).solve(query).outcome ==
        Outcome::limit);
  check(AStar(graph, straight_line, {}, forward, LinearPriority::greedy()).solve(query).cost ==
        1200);
  for (const auto shape : {ParabolicPriority::downward, ParabolicPriority::upward}) {
    const ParabolicPriority priority({1, 1}, shape);
    check(AStar(graph, straight_line, {}, forward, priority).solve(query).cost == 1000);
  }

  Landmarks landmarks(graph, LandmarkOptions{2, true, false, 1});
  landmarks.aim(2, forward);
  check(landmarks(0) == 1000 && landmarks.table_bytes() > 0);

  Recorder recorder(graph.node_count());
  OwnListener listener;
  recorder.restart(1000, &listener);
  AStar(graph, straight_line).solve(query, recorder);
  const Counts counts = recorder.counts();
  check(counts == Counts{3, 2, 0, 4, 3, 2, 2} && listener.events == 7);
  check(counts.expanded + counts.necessary + counts.reexpanded + counts.generated == 9);
  check(counts.touched + counts.peak_open + counts.peak_entries == 7);
  recorder.separate_sides();
}

void use_a_grid() {
  const GridMap map{
      3, 2, {Cell::land, Cell::land, Cell::blocked, Cell::land, Cell::land, Cell::water}, {}, 8,
      2, 3};
  const Grid grid(map);
  const GridLayout& layout = grid.layout();
  const Query across{layout.node_at(0, 0), layout.node_at(1, 1)};
  check(layout.stride() == 5 && layout.position(across.target)[1] == 1);
  check(Grid::Move(Grid::moves[1]).dx == 1 && grid.arc_count() == 12 && grid.bytes() > 0);
  const unsigned diagonals =
      grid.moves_where(across.source, [](NodeId, Cost cost) { return cost == 3; });
  check(diagonals != 0 && (diagonals & ~grid.legal_moves(across.source)) == 0);
  grid.for_each_move(across.source, diagonals,
                     [&](NodeId next, Cost) { check(next == across.target); });
  const CanonicalGrid canonical(grid);
  check(AStar(canonical, GridDistance(layout, map.straight, map.diagonal)).solve(across).cost == 3);
}

void use_the_small_parts() {
  check(distance<EuclideanNorm>(points[0], points[1]) == 5 &&
        extent_of<ManhattanNorm>(points) == 10);
  check(ChebyshevNorm::of(3, 4, 0) == 4 && OctileNorm::of(3, 0, 0) == 3 &&
        on_globe({0, 0}).x > 6e6);
  const LinearPriority priority({3, 2});
  check(priority(1, 1) == 5 && priority.scale() == 2 && priority.growth() == 5);
  check(Fraction{.numerator = 3, .denominator = 2}.value() == 1.5 && RecordSizes{1, 2}.entry == 2);
  Budget budget({.expansions = 3, .seconds = 0});
  check(budget.spend() && budget.spend(2) && !budget.spend());
  Unobserved{}.expanded(forward, 0, 0, Bound{0, 1});
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a failed check ends the program
int main() {
  use_own_types();
  use_a_network();
  use_a_grid();
  use_the_small_parts();
}
