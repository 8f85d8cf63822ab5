#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/instance/queries.hpp>
#include <pathlab/experiments/instance/voxel_queries.hpp>
#include <pathlab/generators/limits.hpp>
#include <pathlab/generators/queries/drawn.hpp>
#include <pathlab/generators/text/words.hpp>
#include <pathlab/generators/voxels/voxel_table.hpp>
#include <pathlab/generators/voxels/voxels.hpp>

namespace pathlab::detail {
namespace {

constexpr const char* voxels_have_no_points = "name a voxel by its x, y and z, and not by a point";

// Text, or a list of numbers.
NodeId typed_voxel(const Value& value, const VoxelMap& map) {
  if (value.kind == Value::map) value.fail(voxels_have_no_points);
  std::string name = value.text;
  for (const Value& item : value.items)
    name.append(name.empty() ? "" : ",").append(item.kind == Value::scalar ? item.text : "?");
  return map.layout().node_at(voxel_named(map, name, value.where));
}

std::vector<SourceQuery> typed_voxel_pairs(const Value& pairs, const VoxelMap& map) {
  const std::string form = "on voxels, 'pairs' is a list such as [[[0, 0, 0], [5, 7, 2]]]";
  if (pairs.kind != Value::list || pairs.items.empty()) pairs.fail(form);
  std::vector<SourceQuery> queries;
  for (const Value& pair : pairs.items) {
    if (pair.kind != Value::list || pair.items.size() != 2) pair.fail(form);
    queries.push_back({{typed_voxel(pair.items[0], map), typed_voxel(pair.items[1], map)}});
  }
  return queries;
}

std::vector<SourceQuery> make_voxel_queries(const Source& source, const Options& options,
                                            std::uint64_t seed) {
  const VoxelMap& map = *source.voxels;
  const std::string_view kind = query_kind(options);
  const bool at_random = kind == "random" || (kind.empty() && source.queries.empty());
  if (options.has("connected") && !at_random)
    options.fail("connected", "'connected' is for random queries; add 'random', or remove it");
  std::optional<bool> header;
  if (options.has("header")) header = options.flag("header");
  if (header && kind != "file")
    options.fail("header", "'header' is for a CSV file; add 'file', or remove it");
  std::vector<SourceQuery> queries = source.queries;
  if (at_random) {
    queries = random_voxel_queries(map, kind.empty() ? default_query_count : options.integer(kind),
                                   !options.has("connected") || options.flag("connected"), seed);
  }
  if (kind == "pairs") queries = typed_voxel_pairs(options.value(kind), map);
  if (kind == "file") queries = read_voxel_table(options.file(kind), map, header);
  if (options.has("first"))
    queries.resize(std::min<std::size_t>(queries.size(), options.integer("first")));
  return options.has("sample") ? sample_queries(queries, options.integer("sample"), seed) : queries;
}

}  // namespace

std::vector<Option> voxel_query_options() {
  std::vector<Option> options = query_options();
  std::erase_if(options, [](const Option& option) {
    return !is_one_of(option.name, {"random", "connected", "sample", "header"});
  });
  options.push_back({"pairs", Option::structure, "a list of [source, target], each [x, y, z]"});
  options.push_back({"file", Option::file, "a .3dscen, or six coordinates on each line"});
  options.push_back(
      {"first", Option::integer, "keep only so many from the start", "", 1, query_limit});
  return options;
}

Source load_voxels(const GraphEntry& entry) {
  Source source = entry.make(entry.options);
  if (!source.voxels) throw InputError("this graph is malformed: its source has no voxels");
  source.queries = make_voxel_queries(source, queries_asked_of(entry, source),
                                      static_cast<std::uint64_t>(entry.options.integer("seed")));
  if (const auto& added = entry.added_query) {
    if (added->near_source || added->near_target) throw InputError(voxels_have_no_points);
    source.queries.push_back({{typed_voxel(Value::of(added->source), *source.voxels),
                               typed_voxel(Value::of(added->target), *source.voxels)}});
  }
  return source;
}

}  // namespace pathlab::detail
