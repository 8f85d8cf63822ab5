#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <pathlab/experiments/suite/entries.hpp>
#include <pathlab/experiments/suite/foreign_formats.hpp>
#include <pathlab/experiments/suite/map_sets.hpp>
#include <pathlab/generators/text/text_file.hpp>

namespace pathlab::detail {
namespace {

class GraphReader {
 public:
  GraphReader(const Options& suite, const Surroundings& surroundings)
      : suite_(suite), surroundings_(surroundings), registry_(*surroundings.registry) {}

  std::vector<GraphEntry> read_all() {
    for (const Value& entry : entries_of(suite_.value("graphs"))) {
      read(entry);
      check_entry_count(graphs_.size(), entry);
    }
    finish_entries(graphs_);
    return std::move(graphs_);
  }

 private:
  void read(Value entry) {
    const std::vector<std::string> kinds{"generator", "file", "edges", "space"};
    const auto given =
        std::ranges::count_if(kinds, [&](auto& kind) { return entry.find(kind) != nullptr; });
    if (given != 1) {
      for (const Value& item : entry.items) {
        const std::string message = unknown_name("key", item.key, kinds);
        if (given == 0 && item.key != "name" && item.key != "nodes" && message.ends_with('?'))
          item.fail(message);
      }
      entry.fail("a graph needs exactly one of 'generator', 'file', 'edges' and 'space'");
    }
    if (entry.find("seed") == nullptr) entry.set("seed", suite_.value("seed"));
    if (const Value* generator = entry.find("generator")) {
      for (const Value& name : choices_of(*generator)) read_generated(entry, name);
    } else if (const Value* space = entry.find("space")) {
      for (const Value& name : choices_of(*space)) read_space(entry, name);
    } else if (entry.find("file") != nullptr) {
      for (const Value& typed : entries_of(*entry.find("file"))) read_set(entry, typed);
    } else {
      const auto& format = find_named(registry_.formats, Value::of("edges"), "format");
      for (const Options& options : sweep(entry, format.options, format.kind))
        add(options, "graph", format.kind, format.read);
    }
  }

  void read_generated(Value entry, const Value& name) {
    const auto& generator = find_named(registry_.generators, name, "generator");
    entry.set("generator", Value::of(generator.name, name.where));
    for (const Options& options :
         sweep(entry, joined({{.name = "generator"}}, generator.options), generator.kind)) {
      add(options, generator.name, generator.kind, generator.make);
    }
  }

  void read_space(Value entry, const Value& name) {
    const auto& space = find_named(registry_.spaces, name, "space");
    entry.set("space", Value::of(space.name, name.where));
    const std::string kind = space.make ? "state space" : "space by rules";
    for (const Options& options : sweep(entry, joined({{.name = "space"}}, space.options), kind))
      add(options, space.name, kind, nullptr).space = &space;
  }

  // One file, folder or glob. Unless the entry has a name, its maps are given a family.
  void read_set(Value entry, const Value& typed) {
    const Value listed = maps_in_folder(typed, entry.find("format"), surroundings_);
    const bool is_folder = listed.kind != typed.kind;
    entry.set("file", listed);
    const std::size_t first = graphs_.size();
    read_files(entry);
    const std::span added = std::span(graphs_).subspan(first);
    const auto is_of_another_file = [&](const GraphEntry& graph) {
      return graph.options.file("file") != added.front().options.file("file");
    };
    if (entry.find("name") != nullptr || typed.kind != Value::scalar ||
        std::ranges::none_of(added, is_of_another_file)) {
      return;
    }
    const std::string name = name_of_set(typed.text, is_folder);
    std::string family = name;
    for (int copy = 2; families_.try_emplace(family, typed.text).first->second != typed.text;
         ++copy)
      family = fmt::format("{}-{}", name, copy);
    for (GraphEntry& graph : added) {
      if (is_map_format(graph.options.text("format"))) graph.options.set("family", family);
    }
  }

  // Each file's format decides which other keys are allowed.
  void read_files(const Value& entry) {
    const std::vector<Option> file_option{{.name = "file", .type = Option::file}};
    Value files{.where = entry.where};
    files.set("file", *entry.find("file"));
    for (const Options& found : sweep_options(files, file_option, surroundings_)) {
      const FormatDescriptor& format = format_with_voxels(entry, found.value("file"));
      Value one = entry;
      one.set("file", Value::of("found", found.value("file").where));
      one.set("format", Value::of(format.name, entry.where));
      const std::string stem = plain_stem(found.file("file"));
      for (Options& options : sweep(
               one, joined({{.name = "file"}, {.name = "format"}}, format.options), format.kind)) {
        options.set("file", found.value("file"));
        if (!format.split) {
          add(options, stem, format.kind, format.read);
          continue;
        }
        const std::vector<Options> parts = format.split(options, surroundings_.folders);
        for (const Options& part : parts)
          add(part, stem, format.kind, format.read).part = parts.size() > 1;
      }
      check_entry_count(graphs_.size(), entry);
    }
  }

  const FormatDescriptor& format_of(const Value& entry, const Value& file) const {
    if (const Value* name = entry.find("format"))
      return find_named(registry_.formats, *name, "format");
    std::vector<std::string> names;
    for (const FormatDescriptor& format : registry_.formats) {
      if (format.name != "edges") names.push_back(format.name);
      if (std::ranges::count(format.extensions, plain_extension(file.path)) == 0) continue;
      if (!format.identify) return format;
      refuse_foreign_format(file.path);
      return find_named(registry_.formats, Value::of(format.identify(file.path)), "format");
    }
    refuse_foreign_format(file.path);
    file.fail(fmt::format("cannot tell the format of '{}' from its name; add 'format', one of {}",
                          file.text, fmt::join(names, ", ")));
  }

  // Voxels are another kind of problem, with other keys, so such an array has a format of its own.
  const FormatDescriptor& format_with_voxels(const Value& entry, const Value& file) const {
    const FormatDescriptor& format = format_of(entry, file);
    const Value* voxels = entry.find("voxels");
    if (format.name != "array" || voxels == nullptr) return format;
    Value alone{.where = entry.where};
    alone.set("voxels", *voxels);
    const Option flag[] = {{"voxels", Option::flag}};
    const Options options = single_options(alone, flag, surroundings_);
    if (!options.has("voxels") || !options.flag("voxels")) return format;
    return find_named(registry_.formats, Value::of("voxel-array"), "format");
  }

  const ProblemKind& kind_named(const std::string& name) const {
    return find_named(registry_.kinds, Value::of(name), "kind of problem");
  }

  std::vector<Options> sweep(const Value& entry, const std::vector<Option>& own,
                             const std::string& kind) const {
    return sweep_options(entry, joined(own, kind_named(kind).options), surroundings_);
  }

  GraphEntry& add(Options options, const std::string& fallback_name, const std::string& kind_name,
                  const std::function<Source(const Options&)>& make) {
    const ProblemKind& kind = kind_named(kind_name);
    const bool unasked = !options.has("queries");
    const Value queries = !unasked ? options.value("queries")
                          : suite_.has("queries")
                              ? suite_.value("queries")
                              : Value{.kind = Value::map, .where = options.values().where};
    options.set("queries", single_options(queries, kind.query_options, surroundings_).values());
    GraphEntry& entry =
        graphs_.emplace_back(GraphEntry{named(options, fallback_name), make, false, unasked});
    entry.kind = &kind;
    return entry;
  }

  const Options& suite_;
  const Surroundings& surroundings_;
  const Registry& registry_;
  std::vector<GraphEntry> graphs_;
  std::map<std::string, std::string> families_;  // the folder or glob that has each name
};

}  // namespace

std::vector<GraphEntry> parse_graphs(const Options& suite, const Surroundings& surroundings) {
  return GraphReader(suite, surroundings).read_all();
}

}  // namespace pathlab::detail
