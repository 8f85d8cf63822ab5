#include <algorithm>
#include <utility>

#include <pathlab/generators/disjoint_sets.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

// A number for each voxel would take gigabytes, so components are found among stretches of open
// voxels. No move cuts a corner, so 26 moves connect just what 6 do.
namespace pathlab::detail {
namespace {

struct OpenStretch {
  NodeId first;
  NodeId end;
  NodeId component = 0;  // known by the index of its first stretch
  NodeId before = 0;     // how many voxels the stretches before it have
};

void join_touching_stretches(std::vector<OpenStretch>& stretches, const VoxelLayout& layout) {
  DisjointSets sets(stretches.size());
  for (const NodeId offset : {layout.offset({0, 1, 0}), layout.offset({0, 0, 1})}) {
    // Both lists are in order, so the one that ends first has met all that it touches.
    for (NodeId low = 0, high = 0; low < stretches.size() && high < stretches.size();) {
      const NodeId first = stretches[low].first + offset;
      const NodeId end = stretches[low].end + offset;
      if (first < stretches[high].end && stretches[high].first < end) sets.join(low, high);
      ++(end < stretches[high].end ? low : high);
    }
  }
  for (NodeId index = 0; index < stretches.size(); ++index)
    stretches[index].component = sets.find(index);
}

// The open voxels in a list, with each component in one piece.
class VoxelComponents {
 public:
  // Unless `connected`, all open voxels count as one component.
  VoxelComponents(const VoxelMap& map, bool connected) {
    map.for_each_stretch([&](NodeId first, NodeId end) { stretches_.push_back({first, end}); });
    if (connected) join_touching_stretches(stretches_, map.layout());
    std::ranges::sort(stretches_, {},
                      [](const OpenStretch& one) { return std::pair{one.component, one.first}; });
    NodeId count = 0;
    NodeId last = no_node;
    for (OpenStretch& stretch : stretches_) {
      if (std::exchange(last, stretch.component) != stretch.component) {
        starts.push_back(count);
        sizes.push_back(0);
      }
      stretch.before = count;
      count += stretch.end - stretch.first;
      sizes.back() += stretch.end - stretch.first;
    }
  }

  NodeId operator[](std::uint64_t place) const {
    const auto& stretch = std::ranges::upper_bound(stretches_, place, {}, &OpenStretch::before)[-1];
    return static_cast<NodeId>(stretch.first + place - stretch.before);
  }

  std::vector<std::uint64_t> starts;
  std::vector<std::uint64_t> sizes;

 private:
  std::vector<OpenStretch> stretches_;
};

}  // namespace

std::vector<std::uint64_t> voxel_component_sizes(const VoxelMap& map) {
  return VoxelComponents(map, true).sizes;
}

// Every pair within a component is equally likely.
std::vector<SourceQuery> random_voxel_queries(const VoxelMap& map, std::size_t count,
                                              bool connected, std::uint64_t seed) {
  const VoxelComponents voxels(map, connected);
  std::vector<std::uint64_t> pairs_up_to;
  pairs_up_to.reserve(voxels.sizes.size());
  std::uint64_t pairs = 0;
  for (const std::uint64_t size : voxels.sizes) pairs_up_to.push_back(pairs += size * (size - 1));
  if (pairs == 0) {
    throw InputError(
        "no open voxel of this map can reach another; list the queries with 'pairs', or ask for "
        "{random: N, connected: false} if two are open");
  }
  // Not the stream that a generator with the same seed has drawn the map from.
  Random random(~seed);
  std::vector<SourceQuery> queries(count);
  for (SourceQuery& query : queries) {
    const auto drawn =
        std::ranges::upper_bound(pairs_up_to, random.below(pairs)) - pairs_up_to.begin();
    const std::uint64_t first = random.below(voxels.sizes[drawn]);
    const std::uint64_t second = random.below(voxels.sizes[drawn] - 1);
    query.ends = {voxels[voxels.starts[drawn] + first],
                  voxels[voxels.starts[drawn] + (second < first ? second : second + 1)]};
  }
  return queries;
}

}  // namespace pathlab::detail
