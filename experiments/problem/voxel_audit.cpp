#include <unordered_map>

#include <fmt/format.h>

#include <pathlab/algorithms/voxels/voxel_grid.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/verify/audit.hpp>
#include <pathlab/experiments/verify/voxel_oracle.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

// Audits all voxels that can reach the goal, if they are few. Otherwise it takes the nearest, those
// on a best path of each query with that goal, and some at random. The true distance of a random
// one is not known, so only its arcs are tested.
class VoxelAuditor final : public ProblemAuditor {
 public:
  VoxelAuditor(const Problem& problem, Side side) : problem_(problem), side_(side) {}

  void aim(NodeId goal) override {
    nodes_.clear();
    numbers_.clear();
    distances_.clear();
    arcs_.clear();
    for (const auto& [node, distance] : oracle_.nearest(goal, most_nearest))
      distances_[number(node)] = distance;
    nearest_count_ = nodes_.size();
    if (!is_whole()) add_best_paths(goal);
    known_count_ = nodes_.size();
    if (!is_whole()) add_random_voxels();
    chosen_count_ = nodes_.size();
    for (NodeId tail = 0; tail < chosen_count_; ++tail) {
      for (const Arc& arc : oracle_.arcs_from(nodes_[tail]))
        arcs_.push_back({tail, number(arc.to), arc.cost});
    }
    estimates_.goal = number(goal);
    estimates_.distances = distances_;
    estimates_.arcs = arcs_;
    correlation_ = RankCorrelation(distances_);
  }

  void estimate(AnyHeuristic& heuristic, const HeuristicPlan& /*plan*/) override {
    heuristic.prepare(nodes_[estimates_.goal], side_);
    heuristic.aim(nodes_[estimates_.goal], side_);
    estimates_.as_searched.resize(nodes_.size());
    estimates_.as_typed.resize(nodes_.size());
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      estimates_.as_searched[node] = heuristic(nodes_[node]);
      estimates_.as_typed[node] = estimates_.as_searched[node] * fine_unit;
    }
    estimates_.rank_correlation = correlation_.with(estimates_.as_searched);
  }

  const Estimates& estimates() const override { return estimates_; }

  Audit audit(FaultPlaces* /*places*/) const override {
    return audit_exact(nodes_[estimates_.goal], estimates_, problem_.unit(),
                       [&](NodeId node) { return nodes_[node]; });
  }

  NodeId audited_node(NodeId node) const override {
    const auto found = numbers_.find(node);
    return found == numbers_.end() ? no_node : found->second;
  }
  NodeId own_node(NodeId audited) const override { return nodes_[audited]; }
  std::string name_of(NodeId audited) const override { return problem_.name_of(nodes_[audited]); }

  std::string coverage() const override {
    if (is_whole())
      return fmt::format("all {} that can reach the goal", counted(nearest_count_, "voxel"));
    return fmt::format(
        "a sample: the {} nearest to the goal, {} more on optimal paths of its queries, and the "
        "arcs of {} drawn with seed {}",
        counted(nearest_count_, "voxel"), grouped(std::to_string(known_count_ - nearest_count_)),
        grouped(std::to_string(chosen_count_ - known_count_)), problem_.instance().seed());
  }

 private:
  static constexpr std::size_t most_nearest = 50'000;
  static constexpr int random_draws = 5'000;

  bool is_whole() const { return nearest_count_ < most_nearest; }

  NodeId number(NodeId node) {
    const auto [place, is_new] = numbers_.try_emplace(node, static_cast<NodeId>(nodes_.size()));
    if (is_new) {
      nodes_.push_back(node);
      distances_.push_back(infinite_cost);
    }
    return place->second;
  }

  void add_best_paths(NodeId goal) {
    for (const SourceQuery& query : problem_.queries()) {
      const NodeId start = start_of(query.ends, side_);
      if (goal_of(query.ends, side_) != goal || !problem_.is_valid(query.ends) ||
          numbers_.contains(start))
        continue;
      const Answer best = oracle_.solve({start, goal});
      Cost distance = best.cost;
      for (std::size_t step = 0; step + 1 < best.path.size(); ++step) {
        const Query move{best.path[step], best.path[step + 1]};
        distances_[number(move.source)] = distance;
        distance -= problem_.replay(move, best.path.subspan(step, 2)).cost;
      }
    }
  }

  void add_random_voxels() {
    Random random(problem_.instance().seed());
    for (int draw = 0; draw < random_draws; ++draw) {
      Voxel voxel = map_.size();
      for (std::int64_t& along : voxel) along = static_cast<std::int64_t>(random.below(along));
      if (map_.is_open(voxel)) number(map_.layout().node_at(voxel));
    }
  }

  const Problem& problem_;
  const VoxelMap& map_ = problem_.instance().voxels()->map();
  Side side_;
  VoxelOracle oracle_{map_};
  // The nearest come first, then those on paths, the random ones, and the neighbours of all these.
  std::vector<NodeId> nodes_;
  std::size_t nearest_count_ = 0;
  std::size_t known_count_ = 0;
  std::size_t chosen_count_ = 0;
  std::unordered_map<NodeId, NodeId> numbers_;  // each node's place in nodes_
  std::vector<Cost> distances_;                 // infinite where they are not known
  std::vector<Arc> arcs_;
  RankCorrelation correlation_;
  Estimates estimates_;
};

}  // namespace

std::unique_ptr<ProblemAuditor> voxel_auditor(const Problem& problem, Side side) {
  return std::make_unique<VoxelAuditor>(problem, side);
}

}  // namespace pathlab::detail
