#include <algorithm>

#include <fmt/ranges.h>

#include <pathlab/experiments/problem/listed_tolerance.hpp>
#include <pathlab/experiments/runner/fingerprint.hpp>
#include <pathlab/experiments/runner/memory.hpp>
#include <pathlab/experiments/runner/suite_plan.hpp>
#include <pathlab/experiments/suite/digest.hpp>
#include <pathlab/experiments/suite/naming.hpp>

namespace pathlab::detail {
namespace {

// A scenario picks its rows by the map's name, so equal files and options may still ask different
// queries.
std::string queries_digest(const Problem& problem) {
  std::string text;
  for (const SourceQuery& query : problem.queries()) {
    text += fmt::format("{} {} {}\n", problem.key_of(query.ends), query.rank.value_or(-1),
                        query.listed_cost.value_or(-1));
  }
  return digest(text);
}

// Equal for graphs that differ only in a seed on which neither their arcs nor queries depend.
std::string replicate_key(const GraphRecord& record, const std::string& queries) {
  Columns options = record.columns;
  options.erase("graph.seed");
  return fmt::format("{} {} {} {}", record.graph, options, record.content, queries);
}

// An outside solver declares no counters, so it is taken to have those that the suite speaks of.
void add_counters_named_in(const Value& value, std::vector<std::string>& counters) {
  for (const Value& item : value.items) add_counters_named_in(item, counters);
  constexpr std::string_view prefix = "counter.";
  if (!value.text.starts_with(prefix)) return;
  const std::string name = value.text.substr(prefix.size());
  if (std::ranges::count(counters, name) == 0) counters.push_back(name);
}

// Heuristics nest, as in `max`, and each is a map with a `type`.
bool names_untimed_heuristic(const Value& options, const Registry& registry) {
  if (const Value* type = options.find("type")) {
    const auto found =
        std::ranges::find(registry.heuristics, type->text, &HeuristicDescriptor::name);
    if (found != registry.heuristics.end() && found->untimed) return true;
  }
  return std::ranges::any_of(
      options.items, [&](const Value& item) { return names_untimed_heuristic(item, registry); });
}

ConfigurationRecord describe_configuration(const Configuration& configuration, GraphRecord& graph,
                                           const Suite& suite, const Fingerprint& code) {
  const Promise& promise = configuration.algorithm.promise;
  // A row that was stored without its path or its audit cannot serve a suite that wants them.
  ConfigurationRecord record{
      .key = digest(fmt::format("{} {} {} {}{}{}", graph.key,
                                content_digest(configuration.options.values(), graph.inputs),
                                suite.repetitions, code.digest, suite.paths ? " paths" : "",
                                suite.audit ? " audit" : "")),
      .algorithm = configuration.entry->name,
      .algorithm_id = configuration.entry->id,
      .columns = option_columns(configuration.options, "algorithm"),
      .bound = promise.bound ? std::optional(promise.bound->value()) : std::nullopt,
      .notes = configuration.heuristic.notes,
      .counters = configuration.entry->descriptor->counters,
      .code = code.digest,
      .sweep = sweep_columns(*configuration.entry, "algorithm"),
      .keeps_paths = suite.paths,
      .anytime = configuration.entry->descriptor->anytime,
      .queue = configuration.queue};
  record.is_reusable = code.is_complete;
  record.is_audited = suite.audit;
  for (const auto& [option, guide] : configuration.guides) {
    for (const std::string& note : guide.notes)
      record.notes.push_back(fmt::format("{}: {}", option, note));
  }
  if (!promise.remark.empty()) record.notes.push_back(configuration.promise_text());
  const auto twin = std::ranges::find(graph.configurations, record.key, &ConfigurationRecord::key);
  if (twin != graph.configurations.end()) {
    record.notes.push_back(fmt::format(
        "has the effective options of {}, and so shares its rows and times", twin->algorithm_id));
  }
  return record;
}

void describe_problem(const Problem& problem, GraphRecord& record) {
  ProblemFacts facts = problem.facts();
  for (const auto& [option, value] : facts.effective) record.columns["graph." + option] = value;
  std::erase_if(record.columns, [](const auto& column) { return column.second.empty(); });
  record.unit = problem.unit();
  record.cost_tolerance = problem.tolerance();
  record.nodes = facts.nodes;
  record.arcs = facts.arcs;
  record.bytes = facts.bytes;
  record.query_count = problem.queries().size();
  record.has_buckets = std::ranges::any_of(
      problem.queries(), [](const SourceQuery& query) { return query.bucket.has_value(); });
  if (std::ranges::any_of(problem.queries(),
                          [](const SourceQuery& query) { return query.listed_cost.has_value(); })) {
    for (const SourceQuery& query : problem.queries())
      record.listed_tolerances.push_back(listed_tolerance_of(query, problem));
  }
  record.notes = std::move(facts.notes);
  record.content = problem.content();
}

// All that is known of a graph without loading it.
GraphRecord describe_entry(const GraphEntry& entry) {
  GraphRecord record{.graph = entry.name,
                     .graph_id = entry.id,
                     .part = entry.part,
                     .columns = option_columns(entry.options, "graph"),
                     .structure = structure_digest(entry.options)};
  record.key = content_digest(entry.options.values(), record.inputs);
  return record;
}

std::string suite_key(const SuiteRecord& suite) {
  std::string identity;
  for (const GraphRecord& graph : suite.graphs) {
    identity += fmt::format("{} {}\n", graph.key, graph.graph_id);
    for (const ConfigurationRecord& configuration : graph.configurations)
      identity += fmt::format("{} {}\n", configuration.key, configuration.algorithm_id);
  }
  return digest(identity);
}

void check_unchanged(const std::string& file, const GraphRecord& record) {
  if (file_digest(file) != record.inputs.at(file))
    throw InputError({file}, "this file changed while the suite was running; run it again");
}

void check_depends_in(const Value& options, const GraphRecord& record) {
  for (const Value& item : options.items) {
    if (options.key == "depends" && !item.path.empty()) check_unchanged(item.path, record);
    check_depends_in(item, record);
  }
}

// Graphs that are kept loaded may take an eighth of the memory. The rest is for the one that is
// being searched.
bool is_crowded() { return memory_in_use() > memory_allowed() / 8; }

}  // namespace

SuitePlan::SuitePlan(const Suite& suite, const Registry& registry, const Inspector& inspect)
    : suite_(suite),
      registry_(registry),
      record_{.name = suite.name,
              .file = suite.file,
              .text = suite.text,
              .resolved = resolved_json(suite),
              .seed = suite.seed} {
  for (std::size_t index = 0; index < suite.graphs.size(); ++index) {
    GraphRecord& graph = record_.graphs.emplace_back(describe_entry(suite.graphs[index]));
    const bool fits = if_it_fits([&] {
      if (is_crowded() && !kept_.empty()) kept_.erase(std::prev(kept_.end()));
      auto loaded =
          std::make_unique<ConfiguredGraph>(suite.graphs[index], suite.algorithms, registry);
      GraphRecord described = describe(*loaded, graph);
      if (inspect) inspect(*loaded, described);
      kept_[index] = std::move(loaded);
      graph = std::move(described);
    });
    if (!fits) graph.notes = {"it does not fit in memory, and was left out"};
  }
  record_.key = suite_key(record_);
}

GraphRecord SuitePlan::describe(const ConfiguredGraph& graph, GraphRecord record) {
  if (const std::string why = graph.problem->why_no_audit(); suite_.audit && !why.empty())
    graph.entry.options.values().fail(why + ", or leave out 'audit: true'");
  describe_problem(*graph.problem, record);
  const std::string queries = queries_digest(*graph.problem);
  record.key = digest(record.key + record.content + queries);
  if (graph.problem->runs_users_code() && !graph.entry.options.has("depends"))
    unlisted_.insert(record.key);
  for (const Configuration& configuration : graph.configurations) {
    record.configurations.push_back(describe_configuration(
        configuration, record, suite_, code_fingerprint(graph, configuration, registry_)));
    record.configurations.back().partly_timed =
        names_untimed_heuristic(configuration.options.values(), registry_);
  }
  for (ConfigurationRecord& configuration : record.configurations) {
    if (!configuration.columns.contains("algorithm.command")) continue;
    for (const char* section : {"tables", "figures", "expect", "bins"}) {
      if (const Value* value = suite_.root.find(section))
        add_counters_named_in(*value, configuration.counters);
    }
  }
  const std::string& first =
      first_replicates_.try_emplace(replicate_key(record, queries), record.graph_id).first->second;
  if (first != record.graph_id) {
    record.repeats = first;
    record.notes.push_back(
        fmt::format("the seed changes neither this graph nor its queries, so it repeats {}; "
                    "intervals and tests count them as one graph",
                    first));
  }
  return record;
}

std::unique_ptr<const ConfiguredGraph> SuitePlan::take(std::size_t index) {
  const GraphRecord& record = record_.graphs[index];
  // Even a graph that was kept may have a heuristic or a solver that reads its files later.
  for (const auto& input : record.inputs) check_unchanged(input.first, record);
  // Graphs are kept only until memory is crowded, so only the last one kept can be large.
  if (!kept_.empty() && kept_.rbegin()->first != index && is_crowded())
    kept_.erase(std::prev(kept_.end()));
  if (auto kept = kept_.extract(index)) return std::move(kept.mapped());

  const GraphEntry& entry = suite_.graphs[index];
  auto graph = std::make_unique<ConfiguredGraph>(entry, suite_.algorithms, registry_);
  if (!record.content.empty() && graph->problem->content() != record.content) {
    entry.options.values().fail(
        "this graph came out differently when it was made again; a generator may depend only on "
        "its options and seed");
  }
  return graph;
}

void SuitePlan::check_depends(const ConfiguredGraph& graph, std::size_t index) const {
  check_depends_in(graph.entry.options.values(), record_.graphs[index]);
  for (const Configuration& configuration : graph.configurations)
    check_depends_in(configuration.options.values(), record_.graphs[index]);
}

bool SuitePlan::if_it_fits(const std::function<void()>& action) {
  for (;;) {
    try {
      action();
      return true;
    } catch (const std::bad_alloc&) {
      if (kept_.empty()) return false;
      kept_.clear();
    }
  }
}

}  // namespace pathlab::detail
