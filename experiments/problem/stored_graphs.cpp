#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include <pathlab/algorithms/heuristics/point_distance.hpp>
#include <pathlab/experiments/problem/any_angle.hpp>
#include <pathlab/experiments/problem/problem.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/verify/audit.hpp>
#include <pathlab/experiments/verify/oracle.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/structure.hpp>

namespace pathlab::detail {
namespace {

// For items without padding.
template <class Item>
std::string digest_of_items(const std::vector<Item>& items) {
  return digest({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

class OracleSolver final : public ReferenceSolver {
 public:
  explicit OracleSolver(const Oracle& shared) : oracle_(shared) {}

  std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) override {
    std::vector<Optimum> optima;
    for (const std::optional<Cost> cost : oracle_.solve(source, targets))
      optima.push_back({Reference::boost, cost});
    return optima;
  }

 private:
  Oracle oracle_;
};

class StoredAuditor final : public ProblemAuditor {
 public:
  StoredAuditor(const Instance& instance, Side side)
      : source_(instance.source()), auditor_(instance, side) {}

  void aim(NodeId goal) override { auditor_.aim(goal); }
  void estimate(AnyHeuristic& heuristic, const HeuristicPlan& plan) override {
    auditor_.estimate(heuristic, plan);
  }
  const Estimates& estimates() const override { return auditor_.estimates(); }
  Audit audit(FaultPlaces* places) const override { return auditor_.audit(places); }
  std::string name_of(NodeId audited) const override { return node_name(source_, audited); }

 private:
  const Source& source_;
  Auditor auditor_;
};

// What grids and networks have in common: a packed graph to search, and Boost's to check it.
class StoredGraph : public Problem {
 public:
  StoredGraph(Source source, std::uint64_t seed) : instance_(std::move(source), seed) {}

  const Instance& instance() const override { return instance_; }
  const std::vector<SourceQuery>& queries() const override { return source().queries; }
  bool is_valid(Query query) const override { return instance_.is_valid(query); }
  std::string name_of(NodeId node) const override { return node_name(source(), node); }
  Cost unit() const override { return instance_.unit(); }
  Query search_query(Query query) const override { return instance_.packed_query(query); }
  std::size_t search_nodes() const override { return instance_.node_count(); }
  NodeId own_node(NodeId search_node) const override {
    return search_node < search_nodes() ? instance_.source_node(search_node) : no_node;
  }

  ProblemFacts facts() const override {
    return instance_.visit([&](const auto& packed) {
      return ProblemFacts{usable_nodes(), packed.arc_count(), packed.bytes(), source().effective,
                          source().notes};
    });
  }

  std::vector<std::string> description() const override {
    const Structure structure = structure_of(source());
    const bool directed = instance_.directed();
    const ProblemFacts size = facts();
    return {
        fmt::format("{} nodes, {} arcs, {}; {} queries", size.nodes, size.arcs,
                    directed ? "directed" : "undirected", queries().size()),
        fmt::format("out-degree {} to {}, mean {:.2f}; {} {}components, the largest with {} nodes",
                    structure.least_degree, structure.most_degree, structure.mean_degree,
                    structure.components, directed ? "strong " : "", structure.largest_component),
        scale_text()};
  }

  std::string content() const override {
    return digest(fmt::format("{} {} {}", graph_content(), digest_of_items(source().estimates),
                              source().estimates_target));
  }
  std::string key_of(Query query) const override {
    return fmt::format("{} {}", query.source, query.target);
  }

  Replay replay(Query query, std::span<const NodeId> search_path) const override {
    std::vector<NodeId> path;
    path.reserve(search_path.size());
    for (const NodeId node : search_path) path.push_back(own_node(node));
    if (path.empty() || path.front() != query.source || path.back() != query.target)
      return {.fault = "its path does not lead from the source to the target"};
    const std::optional<Cost> cost = oracle().replay(path);
    return cost ? Replay{*cost} : Replay{.fault = "its path takes a step that is not an arc"};
  }

  std::unique_ptr<ReferenceSolver> reference_solver() const override {
    return std::make_unique<OracleSolver>(oracle());
  }

  std::unique_ptr<ProblemAuditor> auditor(Side side) const override {
    return std::make_unique<StoredAuditor>(instance_, side);
  }

 protected:
  const Source& source() const { return instance_.source(); }

 private:
  virtual std::size_t usable_nodes() const = 0;
  virtual std::string graph_content() const = 0;

  std::string scale_text() const {
    const std::span<const Point> points = instance_.points();
    if (points.empty()) return "no coordinates";
    const SafeScale safe =
        instance_.visit([&](const auto& packed) { return safe_scale(packed, points); });
    return fmt::format("safe euclidean scale {:.6g}", safe.scale / static_cast<double>(unit()));
  }

  // Built on first use: a graph whose rows are all stored never needs it.
  const Oracle& oracle() const {
    const std::scoped_lock lock(oracle_mutex_);
    if (!oracle_) oracle_.emplace(source());
    return *oracle_;
  }

  Instance instance_;
  mutable std::mutex oracle_mutex_;
  mutable std::optional<Oracle> oracle_;
};

class GridProblem final : public StoredGraph {
 public:
  using StoredGraph::StoredGraph;

  Coordinates coordinates() const override { return Coordinates::cells; }
  Point position(NodeId node) const override {
    const std::uint32_t row = node / map_.width;
    return {static_cast<double>(node % map_.width), static_cast<double>(row)};
  }

 private:
  std::size_t usable_nodes() const override {
    return map_.cells.size() - std::ranges::count(map_.cells, Cell::blocked);
  }
  std::string graph_content() const override {
    return fmt::format("grid {} {} {} {} {} {} {} {} {} {} {} {}", map_.width, map_.moves,
                       map_.straight, map_.diagonal, digest_of_items(map_.cells),
                       digest_of_items(map_.terrain), static_cast<int>(map_.corner_cutting),
                       map_.directed(), map_.dropped_bits, map_.unit(),
                       map_.frame ? map_.frame->resolution : 1, digest(source().array));
  }

  const GridMap& map_ = std::get<GridMap>(source().graph);
};

class NetworkProblem final : public StoredGraph {
 public:
  using StoredGraph::StoredGraph;

  Coordinates coordinates() const override {
    if (network_.points.empty()) return Coordinates::none;
    return network_.geometry == Geometry::geographic ? Coordinates::globe : Coordinates::plane;
  }
  Point position(NodeId node) const override { return network_.points[node]; }

 private:
  std::size_t usable_nodes() const override { return network_.node_count; }
  std::string graph_content() const override {
    std::string names = std::to_string(network_.first_number);
    for (const std::string& name : network_.names) names.append(1, '\0').append(name);
    return fmt::format("network {} {} {} {} {} {} {} {}", network_.node_count, network_.directed,
                       network_.unit, network_.rounded_unit,
                       network_.geometry == Geometry::geographic, digest_of_items(network_.arcs),
                       digest_of_items(network_.points), digest(names));
  }

  const Network& network_ = std::get<Network>(source().graph);
};

}  // namespace

std::unique_ptr<const Problem> stored_problem(Source source, std::uint64_t seed) {
  if (const auto* map = std::get_if<GridMap>(&source.graph); map != nullptr && map->any_angle)
    return any_angle_problem(std::move(source), seed);
  if (std::holds_alternative<GridMap>(source.graph))
    return std::make_unique<GridProblem>(std::move(source), seed);
  return std::make_unique<NetworkProblem>(std::move(source), seed);
}

}  // namespace pathlab::detail
