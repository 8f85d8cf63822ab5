#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/instance/lazy_voxels.hpp>
#include <pathlab/experiments/instance/voxel_queries.hpp>
#include <pathlab/experiments/problem/voxel_problem.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/verify/voxel_oracle.hpp>
#include <pathlab/generators/text/words.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {
namespace {

class VoxelSolver final : public ReferenceSolver {
 public:
  explicit VoxelSolver(const VoxelMap& map) : map_(map) {}

  std::vector<Optimum> solve(NodeId source, const std::vector<NodeId>& targets) override {
    if (!oracle_) oracle_.emplace(map_);
    std::vector<Optimum> optima;
    optima.reserve(targets.size());
    for (const NodeId target : targets) {
      const Answer answer = oracle_->solve({source, target});
      optima.push_back({Reference::boost});
      if (answer.outcome == Outcome::found) optima.back().cost = answer.cost;
    }
    return optima;
  }

 private:
  const VoxelMap& map_;
  std::optional<VoxelOracle> oracle_;  // not needed where all optima are stored
};

class VoxelProblem final : public Problem {
 public:
  VoxelProblem(Source source, std::uint64_t seed)
      : source_(std::move(source)), instance_(grid_, seed, &lazy_) {}

  const Instance& instance() const override { return instance_; }
  const std::vector<SourceQuery>& queries() const override { return source_.queries; }
  bool is_valid(Query query) const override {
    return map_.is_open(voxel(query.source)) && map_.is_open(voxel(query.target));
  }
  std::string name_of(NodeId node) const override { return voxel_name(voxel(node)); }
  Cost unit() const override { return instance_.unit(); }
  ProblemFacts facts() const override {
    return {grid_.open_count(), grid_.arc_count(), map_.bits().size(), source_.effective,
            source_.notes};
  }

  std::vector<std::string> description() const override {
    const std::vector<std::uint64_t> sizes = voxel_component_sizes(map_);
    return {fmt::format("{} voxels, {} of them open; {} moves, {} arcs; {} queries",
                        fmt::join(map_.size(), " x "), grid_.open_count(), map_.moves(),
                        grid_.arc_count(), queries().size()),
            fmt::format("{}, the largest with {} voxels", counted(sizes.size(), "component"),
                        sizes.empty() ? 0 : std::ranges::max(sizes))};
  }

  std::string content() const override {
    const std::vector<std::uint8_t>& bits = map_.bits();
    return digest(fmt::format("voxels {} {} {} {}", voxel_name(map_.size()), map_.moves(),
                              fmt::join(voxel_steps, " "),
                              digest({reinterpret_cast<const char*>(bits.data()), bits.size()})));
  }
  std::string key_of(Query query) const override {
    return fmt::format("{} {}", name_of(query.source), name_of(query.target));
  }

  Query search_query(Query query) const override { return query; }
  std::size_t search_nodes() const override { return 0; }
  NodeId own_node(NodeId search_node) const override {
    return map_.layout().contains(voxel(search_node)) ? search_node : no_node;
  }

  Replay replay(Query query, std::span<const NodeId> search_path) const override {
    return replay_among_voxels(map_, query, search_path);
  }
  std::unique_ptr<ReferenceSolver> reference_solver() const override {
    return std::make_unique<VoxelSolver>(map_);
  }
  std::unique_ptr<ProblemAuditor> auditor(Side side) const override {
    return voxel_auditor(*this, side);
  }

  Coordinates coordinates() const override { return Coordinates::voxels; }
  Point position(NodeId node) const override {
    const auto [x, y, z] = voxel(node);
    return {static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
  }

 private:
  Voxel voxel(NodeId node) const { return map_.layout().position(node); }

  Source source_;
  const VoxelMap& map_ = *source_.voxels;
  VoxelGrid grid_{map_};
  LazyVoxels lazy_{grid_};
  Instance instance_;
};

}  // namespace

std::unique_ptr<const Problem> voxel_problem(Source source, std::uint64_t seed) {
  return std::make_unique<VoxelProblem>(std::move(source), seed);
}

ProblemKind kind_of_voxels() {
  std::vector<Option> options = shared_graph_options();
  std::erase_if(
      options, [](const Option& option) { return is_one_of(option.name, {"component", "round"}); });
  return {voxel_kind, options, voxel_query_options(), [](const GraphEntry& entry) {
            return voxel_problem(load_voxels(entry), entry.options.integer("seed"));
          }};
}

}  // namespace pathlab::detail
