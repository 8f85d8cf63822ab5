#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <pathlab/experiments/store/output_file.hpp>
#include <pathlab/experiments/stress/small_voxels.hpp>
#include <pathlab/experiments/suite/document.hpp>
#include <pathlab/generators/random.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {
namespace {

// Where a voxel goes when a map is changed; absent for one that goes away.
using VoxelMove = std::function<std::optional<Voxel>(Voxel)>;

// The map of this size that has the moved obstacles, with the queries that keep both ends.
Source with_moved_voxels(const Source& source, const Voxel& size, const VoxelMove& move) {
  const VoxelMap& old = *source.voxels;
  VoxelMap map(size, old.moves());
  old.for_each_blocked([&](const Voxel& voxel) {
    if (const auto moved = move(voxel)) map.block(*moved);
  });
  Source changed = source_of_voxels(map);
  for (const SourceQuery& query : source.queries) {
    const auto from = move(old.layout().position(query.ends.source));
    const auto to = move(old.layout().position(query.ends.target));
    if (from && to)
      changed.queries.push_back({{map.layout().node_at(*from), map.layout().node_at(*to)}});
  }
  return changed;
}

// All that are one step simpler.
std::vector<Source> simpler_voxels(const Source& source) {
  std::vector<Source> simpler;
  const Voxel& size = source.voxels->size();
  for (std::ptrdiff_t index = 0; index < std::ssize(source.queries); ++index) {
    std::vector<SourceQuery>& queries = simpler.emplace_back(source).queries;
    queries.erase(queries.begin() + index);
  }
  for (int axis = 0; axis < 3; ++axis) {
    Voxel thinner = size;
    --thinner[axis];
    for (std::int64_t layer = 0; thinner[axis] > 0 && layer < size[axis]; ++layer) {
      simpler.push_back(with_moved_voxels(source, thinner, [&](Voxel voxel) {
        const bool stays = voxel[axis] != layer;
        if (voxel[axis] > layer) --voxel[axis];
        return stays ? std::optional(voxel) : std::nullopt;
      }));
    }
  }
  source.voxels->for_each_blocked([&](const Voxel& obstacle) {
    simpler.push_back(with_moved_voxels(source, size, [&](const Voxel& voxel) {
      return voxel != obstacle ? std::optional(voxel) : std::nullopt;
    }));
  });
  std::erase_if(simpler, [](const Source& one) { return one.queries.empty(); });
  return simpler;
}

}  // namespace

Source random_small_voxels(std::uint64_t seed, std::size_t most_voxels) {
  Random random(seed);
  // Growing a random side at a time gives mostly boxes that have room in all three directions.
  Voxel size{1, 1, 1};
  for (std::size_t tries = random.below(most_voxels); tries > 0; --tries) {
    Voxel larger = size;
    ++larger[random.below(3)];
    if (std::cmp_less_equal(larger[0] * larger[1] * larger[2], most_voxels)) size = larger;
  }
  VoxelMap map(size, random.chance(0.25) ? 6 : 26);
  const double obstacles = random.between(0, 0.7) * random.between(0.2, 1);
  std::vector<NodeId> open;
  map.for_each_row([&](NodeId node, NodeId end) {
    for (; node < end; ++node) open.push_back(node);
  });
  random.shuffle(open);
  for (auto left = static_cast<std::size_t>(obstacles * static_cast<double>(open.size())); left > 0;
       --left) {
    map.block(map.layout().position(open.back()));
    open.pop_back();
  }
  Source source = source_of_voxels(std::move(map));
  source.queries.resize(4);
  for (SourceQuery& query : source.queries)
    query.ends = {open[random.below(open.size())], open[random.below(open.size())]};
  return source;
}

Source shrunk_voxels(Source source, const std::function<bool(const Source&)>& fails) {
  while (true) {
    const std::vector<Source> simpler = simpler_voxels(source);
    const auto found = std::ranges::find_if(simpler, std::cref(fails));
    if (found == simpler.end()) return source;
    source = *found;
  }
}

std::string write_voxels_beside(const Source& source, const std::filesystem::path& suite) {
  OutputFile file(voxel_map_beside(suite));
  file.write(voxel_map_text(*source.voxels));
  file.finish();
  return fmt::format("file: {}\n    moves: {}",
                     to_json(Value::of(voxel_map_beside(suite).filename())),
                     source.voxels->moves());
}

}  // namespace pathlab::detail
