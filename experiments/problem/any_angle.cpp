#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>

#include <pathlab/experiments/problem/any_angle.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/verify/any_angle_oracle.hpp>
#include <pathlab/generators/input_error.hpp>
#include <pathlab/generators/node_names.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// A length is summed with about 19 digits and then rounded once, to a unit of under a billionth of
// a cell. So two lengths that are the same, or all but the same, can round one unit apart.
constexpr Cost any_angle_tolerance = 1;

class AnyAngleProblem final : public Problem {
 public:
  AnyAngleProblem(Source source, std::uint64_t seed) : instance_(std::move(source), seed) {
    if (oracle_.is_affordable()) return;
    const auto scale = static_cast<double>(unit());
    for (const SourceQuery& query : queries()) {
      if (!query.listed_cost || *query.listed_cost * scale >= static_cast<double>(cost_limit))
        continue;
      // If a query is listed twice, only the lower length can be the optimum.
      const Listed listed{std::llround(*query.listed_cost * scale),
                          std::llround(query.listed_tolerance * scale)};
      Listed& kept = listed_.try_emplace(ends_of(query.ends), listed).first->second;
      if (listed.cost < kept.cost) kept = listed;
    }
  }

  const Instance& instance() const override { return instance_; }
  const std::vector<SourceQuery>& queries() const override { return instance_.source().queries; }
  bool is_valid(Query query) const override { return instance_.is_valid(query); }
  std::string name_of(NodeId node) const override { return node_name(instance_.source(), node); }
  Cost unit() const override { return instance_.unit(); }
  Cost tolerance() const override { return any_angle_tolerance; }
  Query search_query(Query query) const override { return instance_.packed_query(query); }
  std::size_t search_nodes() const override { return instance_.node_count(); }
  NodeId own_node(NodeId search_node) const override {
    return search_node < search_nodes() ? instance_.source_node(search_node) : no_node;
  }
  Coordinates coordinates() const override { return Coordinates::cells; }
  Point position(NodeId node) const override {
    const auto [x, y] = corner_of(node);
    return {static_cast<double>(x), static_cast<double>(y)};
  }

  ProblemFacts facts() const override {
    const Grid& grid = *instance_.grid();
    ProblemFacts facts{0, grid.arc_count(), grid.bytes(), instance_.source().effective,
                       instance_.source().notes};
    for (NodeId node = 0; node < grid.node_count(); ++node)
      facts.nodes += grid.legal_moves(node) != 0 ? 1 : 0;
    if (oracle_.is_affordable()) return facts;
    const auto is_unknown = [&](const SourceQuery& query) {
      return is_valid(query.ends) && !listed_.contains(ends_of(query.ends));
    };
    const auto unknown = static_cast<std::size_t>(std::ranges::count_if(queries(), is_unknown));
    facts.notes.push_back(fmt::format(
        "with {}, its visibility graph is too large for Boost.Graph; {}", convex_corners(),
        unknown == 0 ? "the optima are the listed ones"
                     : "no optimum is known for " + counted(unknown, "query", "queries")));
    return facts;
  }

  std::vector<std::string> description() const override {
    return {fmt::format("any angle on {} x {} cells, with {}; {} queries", map_.width - 1,
                        map_.height - 1, convex_corners(), queries().size())};
  }

  std::string content() const override {
    return digest(
        fmt::format("any angle {} {} {} {} {}", map_.width, map_.squeeze, unit(),
                    digest(instance_.source().array),
                    digest({reinterpret_cast<const char*>(map_.cells.data()), map_.cells.size()})));
  }
  std::string key_of(Query query) const override {
    return fmt::format("{} {}", query.source, query.target);
  }

  Replay replay(Query query, std::span<const NodeId> search_path) const override {
    if (search_path.empty() || own_node(search_path.front()) != query.source ||
        own_node(search_path.back()) != query.target)
      return {.fault = "its path does not lead from the source to the target"};
    std::vector<MapCorner> path;
    path.reserve(search_path.size());
    for (const NodeId node : search_path) {
      if (own_node(node) == no_node) return {.fault = "its path leaves the map"};
      path.push_back(corner_of(own_node(node)));
    }
    const long double cost = plain_length(path) * map_.straight;
    if (cost >= cost_limit) return {.fault = "its path is far longer than the map is large"};
    return {std::llround(cost), rules_.fault_of(path)};
  }

  std::unique_ptr<ReferenceSolver> reference_solver() const override {
    return std::make_unique<Solver>(*this);
  }

  // An answer stands if it would with the path's cost and the optimum moved within the tolerance.
  Verdict judge(Query query, const Answer& answer, const Replay& replay, const Optimum& optimum,
                const Promise& promise) const override {
    const auto moved = [&](Cost cost, Cost by) {
      return std::clamp(answer.cost, cost - by, cost + by);
    };
    const Replay near_replay{moved(replay.cost, tolerance()), replay.fault};
    Optimum near_optimum = optimum;
    if (optimum.cost) {
      const Cost digits_lost =
          optimum.reference == Reference::listed ? listed_.at(ends_of(query)).tolerance : 0;
      near_optimum.cost = moved(*optimum.cost, tolerance() + digits_lost);
    }
    Verdict verdict = judge_exactly(answer, near_replay, near_optimum, promise, unit());
    if (verdict.status != Status::wrong) return verdict;
    // The fault is told with the true numbers.
    return judge_exactly(answer, near_replay.cost == answer.cost ? near_replay : replay, optimum,
                         promise, unit());
  }

  std::string why_no_audit() const override {
    return "heuristics cannot be audited with 'moves: any'; audit them with 'moves: 8'";
  }
  std::unique_ptr<ProblemAuditor> auditor(Side /*side*/) const override {
    throw InputError(why_no_audit());
  }

 private:
  struct Listed {
    Cost cost;
    Cost tolerance;
  };

  class Solver final : public ReferenceSolver {
   public:
    explicit Solver(const AnyAngleProblem& problem) : problem_(problem) {}

    std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) override {
      std::vector<Optimum> optima;
      optima.reserve(targets.size());
      for (const NodeId target : targets) optima.push_back(problem_.optimum_of({source, target}));
      return optima;
    }

   private:
    const AnyAngleProblem& problem_;
  };

  static std::pair<NodeId, NodeId> ends_of(Query query) { return {query.source, query.target}; }
  MapCorner corner_of(NodeId node) const { return {node % map_.width, node / map_.width}; }
  std::string convex_corners() const { return counted(oracle_.corner_count(), "convex corner"); }

  Optimum optimum_of(Query query) const {
    if (!oracle_.is_affordable()) {
      const auto found = listed_.find(ends_of(query));
      return found == listed_.end() ? Optimum{} : Optimum{Reference::listed, found->second.cost};
    }
    const auto length = oracle_.shortest_length(corner_of(query.source), corner_of(query.target));
    if (!length) return {Reference::boost};
    return {Reference::boost, std::llround(*length * map_.straight)};
  }

  Instance instance_;
  const GridMap& map_ = std::get<GridMap>(instance_.source().graph);
  PlainSegments rules_{map_};
  AnyAngleOracle oracle_{rules_};
  std::map<std::pair<NodeId, NodeId>, Listed> listed_;  // only where Boost.Graph cannot serve
};

}  // namespace

std::unique_ptr<const Problem> any_angle_problem(Source source, std::uint64_t seed) {
  return std::make_unique<AnyAngleProblem>(std::move(source), seed);
}

}  // namespace pathlab::detail
