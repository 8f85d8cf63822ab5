#include <algorithm>

#include <fmt/ranges.h>

#include <pathlab/experiments/runner/machine.hpp>
#include <pathlab/experiments/runner/survey.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/suite/naming.hpp>

namespace pathlab::detail {
namespace {

std::string graph_key(const GraphEntry& entry, Columns& inputs) {
  return digest(fmt::format("{} {} {}", build_digest(),
                            content_digest(entry.options.values(), inputs),
                            entry.prefers_own_queries));
}

// A scenario picks its rows by the map's name, so equal files and options may still ask different
// queries.
std::string queries_digest(const Source& source) {
  std::string ends;
  for (const SourceQuery& query : source.queries)
    fmt::format_to(std::back_inserter(ends), "{} {}\n", query.ends.source, query.ends.target);
  return digest(ends);
}

template <class Item>
std::size_t hash_of(const std::vector<Item>& items) {
  static_assert(std::has_unique_object_representations_v<Item>);
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

// Equal for graphs that differ only in a seed on which neither their arcs nor queries depend.
std::string replicate_key(const Source& source, const GraphRecord& record,
                          const std::string& queries) {
  Columns options = record.columns;
  options.erase("graph.seed");
  const auto* map = std::get_if<GridMap>(&source.graph);
  const std::size_t shape = map != nullptr ? hash_of(map->cells) ^ hash_of(map->terrain)
                                           : hash_of(std::get<Network>(source.graph).arcs);
  return fmt::format("{} {} {} {}", record.graph, options, shape, queries);
}

ConfigurationRecord describe_configuration(const Configuration& configuration, GraphRecord& graph,
                                           int repetitions) {
  const Promise& promise = configuration.algorithm.promise;
  ConfigurationRecord record{
      .key = digest(fmt::format("{} {} {}", graph.key,
                                content_digest(configuration.options.values(), graph.inputs),
                                repetitions)),
      .algorithm = configuration.entry->name,
      .algorithm_id = configuration.entry->id,
      .columns = option_columns(configuration.options, "algorithm"),
      .bound = promise.bound ? std::optional(promise.bound->value()) : std::nullopt,
      .notes = configuration.heuristic.notes};
  if (!promise.remark.empty()) record.notes.push_back(configuration.promise_text());
  const auto twin = std::ranges::find(graph.configurations, record.key, &ConfigurationRecord::key);
  if (twin != graph.configurations.end()) {
    record.notes.push_back(fmt::format(
        "has the effective options of {}, and so shares its rows and times", twin->algorithm_id));
  }
  return record;
}

void describe_graph(const ConfiguredGraph& graph, GraphRecord& record, int repetitions) {
  const Instance& instance = *graph.instance;
  const Source& source = instance.source();
  for (const auto& [option, value] : source.effective) record.columns["graph." + option] = value;
  std::erase_if(record.columns, [](const auto& column) { return column.second.empty(); });
  record.unit = instance.unit();
  const auto* map = std::get_if<GridMap>(&source.graph);
  record.nodes = map == nullptr ? instance.node_count()
                                : map->cells.size() - std::ranges::count(map->cells, Cell::blocked);
  instance.visit([&](const auto& packed) {
    record.arcs = packed.arc_count();
    record.bytes = packed.bytes();
  });
  record.query_count = source.queries.size();
  record.notes = source.notes;
  for (const Configuration& configuration : graph.configurations) {
    record.configurations.push_back(describe_configuration(configuration, record, repetitions));
  }
}

}  // namespace

Survey::Survey(const Suite& suite, const Registry& registry,
               const std::function<void(const ConfiguredGraph&, const GraphRecord&)>& inspect)
    : suite_(suite),
      registry_(registry),
      record_{.name = suite.name,
              .file = suite.file,
              .text = suite.text,
              .resolved = resolved_json(suite),
              .seed = suite.seed} {
  std::string identity;
  std::map<std::string, std::string> replicated;
  for (const GraphEntry& entry : suite.graphs) {
    GraphRecord& graph =
        record_.graphs.emplace_back(GraphRecord{.graph = entry.name,
                                                .graph_id = entry.id,
                                                .part = entry.part,
                                                .columns = option_columns(entry.options, "graph")});
    graph.key = graph_key(entry, graph.inputs);
    try {
      unload();
      loaded_ = std::make_unique<ConfiguredGraph>(entry, suite.algorithms, registry);
      const Source& source = loaded_->instance->source();
      const std::string queries = queries_digest(source);
      graph.key = digest(graph.key + queries);
      describe_graph(*loaded_, graph, suite.repetitions);
      const auto [first, is_new] =
          replicated.try_emplace(replicate_key(source, graph, queries), graph.graph_id);
      if (!is_new) {
        graph.notes.push_back(
            fmt::format("the seed changes neither this graph nor its queries, so it repeats {}; "
                        "intervals and tests over such seeds cover only a random heuristic's luck",
                        first->second));
      }
      if (inspect) inspect(*loaded_, graph);
    } catch (const std::bad_alloc&) {
      unload();
      graph.configurations.clear();
      graph.notes = {"it does not fit in memory, and was left out"};
    }
    identity += fmt::format("{} {}\n", graph.key, graph.graph_id);
    for (const ConfigurationRecord& configuration : graph.configurations) {
      identity += fmt::format("{} {}\n", configuration.key, configuration.algorithm_id);
    }
  }
  record_.key = digest(identity);
}

const ConfiguredGraph& Survey::load(std::size_t index) {
  const GraphEntry& entry = suite_.graphs[index];
  if (loaded_ && &loaded_->entry == &entry) return *loaded_;
  unload();
  loaded_ = std::make_unique<ConfiguredGraph>(entry, suite_.algorithms, registry_);
  for (const auto& [file, checksum] : record_.graphs[index].inputs) {
    if (file_digest(file) != checksum) {
      throw InputError({file}, "this file changed while the suite was running; run it again");
    }
  }
  return *loaded_;
}

}  // namespace pathlab::detail
