#include <new>
#include <optional>
#include <stdexcept>

#include <pathlab/algorithms/voxels/voxel_astar.hpp>
#include <pathlab/experiments/components/voxels.hpp>
#include <pathlab/experiments/instance/instance.hpp>
#include <pathlab/experiments/plugin/graph_searcher.hpp>
#include <pathlab/experiments/verify/boost_voxel_search.hpp>
#include <pathlab/experiments/verify/status.hpp>

namespace pathlab::detail {
namespace {

// A recorder keeps a bit for each number up to the highest that is expanded, which on a large map
// would take longer than most searches. So it is given the search's own small numbers, unless it
// has a listener to pass them on to.
template <class Search>
struct SmallNumbers {
  Recorder& recorder;
  Search& search;

  void opened(auto... details) { recorder.opened(details...); }
  void generated(Side side, std::size_t successors) { recorder.generated(side, successors); }
  void queued(Side side, std::size_t entries) { recorder.queued(side, entries); }
  void expanded(Side side, NodeId node, Cost g, Bound bound) {
    recorder.expanded(side, recorder.listener() != nullptr ? node : search.number_of(node), g,
                      bound);
  }
};

// A search that lasts from query to query, but whose memory is measured and limited for each, as
// that of the other searches on voxels is.
template <class Search>
class VoxelSearcher final : public GraphSearcher {
 public:
  explicit VoxelSearcher(const auto&... arguments) : search_(arguments...) {}

  Attempt attempt(Query query, Recorder* recorder) override {
    Attempt tried{.answer = {Outcome::limit}};
    try {
      tried = GraphSearcher::attempt(query, recorder);
    } catch (const std::length_error&) {
      tried.limit = "max_memory";
    } catch (const std::bad_alloc&) {
      tried.limit = free_memory_limit;
    }
    tried.bytes = search_.bytes_in_use(recorder != nullptr ? recorder->counts().peak_entries : 0);
    return tried;
  }
  std::optional<std::size_t> workspace_bytes() const override { return search_.workspace_bytes(); }
  void limit_memory(std::size_t bytes) override {
    if constexpr (std::same_as<Search, VoxelAStar>) search_.limit_memory(bytes);
  }

 private:
  void prepare(Query query) override {
    if constexpr (kit::PreparesForQuery<Search>) search_.prepare(query);
  }
  Answer solve(Query query, SolutionClock& /*clock*/) override { return search_.solve(query); }
  Answer solve(Query query, Recorder& recorder) override {
    return search_.solve(query, SmallNumbers<Search>{recorder, search_});
  }

  Search search_;
};

// Zero is a distance too.
std::optional<VoxelDistance> as_voxel_distance(const AnyHeuristic& heuristic,
                                               const VoxelGrid& grid) {
  if (const auto* distance = heuristic.as<VoxelDistance>()) return *distance;
  if (heuristic.as<ZeroHeuristic>() != nullptr) return VoxelDistance(grid.layout(), {0, 0, 0});
  return std::nullopt;
}

// Any heuristic, in the form that BoostVoxelSearch takes.
struct AnyVoxelEstimate {
  VoxelLayout layout;
  AnyHeuristic heuristic;

  void prepare(NodeId goal, Side side) { heuristic.prepare(goal, side); }
  void aim(NodeId goal, Side side) { heuristic.aim(goal, side); }
  Cost at(const Voxel& voxel) const { return heuristic(layout.node_at(voxel)); }
};

}  // namespace

void offer_voxel_astar(AlgorithmPlan& plan, const Instance& instance, const SearchOptions& search,
                       Side side) {
  const VoxelGrid* grid = instance.voxels();
  if (grid == nullptr) return;
  plan.takes_grid_queue = [=](const AnyHeuristic& heuristic) {
    const auto distance = as_voxel_distance(heuristic, *grid);
    return distance && VoxelAStar::suits(*grid, *distance, search);
  };
  plan.make = [=, suits = plan.takes_grid_queue,
               general = plan.make](const AnyHeuristic& heuristic) -> std::unique_ptr<Searcher> {
    if (!suits(heuristic)) return general(heuristic);
    return std::make_unique<VoxelSearcher<VoxelAStar>>(*grid, *as_voxel_distance(heuristic, *grid),
                                                       search, side);
  };
}

std::unique_ptr<Searcher> make_boost_on_voxels(const Instance& instance,
                                               const AnyHeuristic& heuristic,
                                               const Limits& limits) {
  const VoxelMap& map = instance.voxels()->map();
  if (const auto distance = as_voxel_distance(heuristic, *instance.voxels()))
    return std::make_unique<VoxelSearcher<BoostVoxelSearch<VoxelDistance>>>(map, *distance, limits);
  return std::make_unique<VoxelSearcher<BoostVoxelSearch<AnyVoxelEstimate>>>(
      map, AnyVoxelEstimate{map.layout(), heuristic}, limits);
}

}  // namespace pathlab::detail
