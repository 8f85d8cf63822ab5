#include <chrono>
#include <cmath>

#include <fmt/format.h>

#include <pathlab/experiments/explorer/explanation.hpp>
#include <pathlab/experiments/explorer/replies.hpp>
#include <pathlab/experiments/explorer/reply_json.hpp>
#include <pathlab/experiments/explorer/request.hpp>
#include <pathlab/experiments/verify/audit.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

// A map is a list of pairs, since JavaScript's objects put keys such as "7" first.
Json tree_json(const Value& value) {
  if (value.kind == Value::list) return column(value.items, tree_json);
  if (value.kind != Value::map) return value.text;
  const auto pair = [](const Value& item) { return Json::array({item.key, tree_json(item)}); };
  return {{"pairs", column(value.items, pair)}};
}

Json option_json(const Option& option) {
  constexpr const char* types[] = {"integer",   "number", "flag",      "choice",
                                   "text",      "file",   "heuristic", "heuristics",
                                   "structure", "size",   "command",   "settings"};
  return {{"name", option.name},       {"type", types[option.type]},
          {"summary", option.summary}, {"fallback", option.fallback},
          {"choices", option.choices}, {"required", option.required}};
}

Json components_json(auto descriptors) {
  // A request can never start a process.
  std::erase_if(descriptors, [](const auto& descriptor) { return takes_command(descriptor); });
  return column(descriptors, [](const auto& descriptor) {
    return Json{{"name", descriptor.name},
                {"summary", descriptor.summary},
                {"options", column(descriptor.options, option_json)}};
  });
}

Json events_json(const std::vector<Event>& events) {
  return {
      {"kind", column(events, &Event::kind)},
      {"side", column(events, &Event::side)},
      {"node", column(events, &Event::node)},
      {"parent",
       column(events, [](const Event& event) { return static_cast<std::int32_t>(event.parent); })},
      {"g", column(events, &Event::g)},
      {"bound", column(events, &Event::bound)}};
}

Json numbers_json(const std::vector<Trace::Number>& numbers) {
  using Number = Trace::Number;
  return {
      {"after", column(numbers, &Number::after)},
      {"name", column(numbers, &Number::name)},
      {"side", column(numbers, &Number::side)},
      {"node", column(numbers,
                      [](const Number& number) { return static_cast<std::int32_t>(number.node); })},
      {"value", column(numbers, &Number::value)}};
}

// A search that promises nothing may still report a bound, but it is not valid and is not shown.
Json solutions_json(const Trace& trace, Cost unit) {
  const bool promises = trace.configuration->algorithm.promise.bound.has_value();
  return column(trace.solutions, [&](const Trace::Solution& solution) {
    return Json{{"after", solution.after},
                {"path", solution.path},
                {"cost", static_cast<double>(solution.cost) / static_cast<double>(unit)},
                {"bound", promises ? Json(solution.bound) : Json()}};
  });
}

// Those that are one word or number.
Json settings_json(const Options& options) {
  Json settings = Json::object();
  for (const Value& item : options.values().items) {
    if (item.kind == Value::scalar) settings[item.key] = item.text;
  }
  return settings;
}

// A search stops a little short of its expansions if it takes them in batches.
std::string limit_text(const Trace& trace) {
  const Options& options = trace.configuration->options;
  if (trace.row.status != Status::limit) return "";
  if (!options.has("max_expansions") || !options.has("max_seconds")) return "its own limit";
  const bool timed_out = trace.row.expanded.value_or(0) < options.integer("max_expansions") &&
                         trace.seconds >= options.number("max_seconds");
  const char* name = timed_out ? "max_seconds" : "max_expansions";
  const bool ours =
      options.number(name) == (timed_out ? ExplorerLimits::seconds : ExplorerLimits::expansions);
  return fmt::format("{} limit of {} {}{}{}{}", ours ? "the explorer's" : "your",
                     options.text(name), timed_out ? "second" : "expansion",
                     options.number(name) == 1 ? "" : "s",
                     trace.interrupted_task.empty() ? "" : ", while ", trace.interrupted_task);
}

// Evenly spread, and few enough to draw.
Json sample_json(const auto& items) {
  Json sample = Json::array();
  for (std::size_t index = 0; index < items.size(); index += 1 + items.size() / 2000)
    sample.push_back(items[index]);
  return sample;
}

Json flaws_json(const Trace& trace, Query query, RowAuditor& auditor) {
  Json flaws = Json::array();
  if (!trace.diagnosis) return flaws;
  for (const Side side : trace.configuration->algorithm.sides) {
    FaultPlaces places;
    if (auditor.aimed(*trace.prepared, query, side).audit(&places).found() == Guarantee::consistent)
      continue;
    flaws.push_back({{"side", side},
                     {"nodes", sample_json(places.nodes)},
                     {"arcs", sample_json(places.arcs)},
                     {"node_count", places.nodes.size()},
                     {"arc_count", places.arcs.size()}});
  }
  return flaws;
}

// Four digits keep the reply small. What is above 1 stays there.
Json accuracy_json(double accuracy) {
  if (std::isnan(accuracy)) return nullptr;
  constexpr double highest = 1e6;
  const double rounded = std::round(std::min(accuracy, highest) * 1e4) / 1e4;
  return accuracy > 1 ? std::max(rounded, 1.0001) : rounded;
}

Json errors_json(const Tracer& tracer, const Trace& trace) {
  if (!trace.diagnosis) return nullptr;
  const Diagnosis& diagnosis = *trace.diagnosis;
  const std::optional<Culprit>& culprit = diagnosis.culprit;
  Json errors{{"side", diagnosis.side},
              {"weight", diagnosis.weight.value()},
              {"accuracies", column(trace.accuracies, accuracy_json)},
              {"best_path", diagnosis.best_path},
              {"culprit", culprit ? static_cast<std::int64_t>(culprit->node) : -1},
              {"explanation", why_too_long(tracer, trace)}};
  for (const auto& measure : row_measures) {
    const std::optional<double> value = trace.row.*measure.field;
    errors[measure.name] = value ? Json(*value) : Json();
  }
  return errors;
}

// Preprocessing and the search together have `max_seconds`. A search with little before it gets a
// moment more, in which it stops by itself and so keeps its steps.
Trace follow_in_time(Tracer& tracer, const Configuration& configuration, RowAuditor& auditor,
                     const Watch& watch) {
  struct OutOfTime {
    Trace trace;
  };
  constexpr double moment = 0.5;
  const Options& options = configuration.options;
  const double limit =
      options.has("max_seconds") ? options.number("max_seconds") : ExplorerLimits::seconds;
  const auto start = std::chrono::steady_clock::now();
  const kit::ProgressWatcher watcher([&](std::string_view task, double share) {
    if (watch) watch(task, share);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (spent.count() <= limit + (task == searching_task ? moment : 0)) return;
    throw OutOfTime{{.configuration = &configuration,
                     .row = {.status = Status::limit},
                     .seconds = spent.count(),
                     .interrupted_task = std::string(task)}};
  });
  try {
    return tracer.follow(configuration,
                         {.event_limit = ExplorerLimits::events, .auditor = &auditor});
  } catch (const OutOfTime& stopped) {
    return stopped.trace;
  }
}

Json trace_json(const Tracer& tracer, const Trace& trace, RowAuditor& auditor) {
  const Configuration& configuration = *trace.configuration;
  const Cost unit = tracer.instance().unit();
  const auto cost = [&](std::optional<Cost> value) {
    return value ? Json(format_cost(*value, unit)) : Json();
  };
  const auto count = [](std::optional<std::int64_t> value) {
    return value ? Json(*value) : Json();
  };
  const RunRow& row = trace.row;
  return {{"status", status_name(row.status)},
          {"fault", row.fault},
          {"limit", limit_text(trace)},
          {"promise", configuration.promise_text()},
          {"notes", configuration.heuristic.notes},
          {"graph_notes", tracer.instance().source().notes},
          {"cost", cost(row.cost)},
          {"optimum", cost(tracer.optimum())},
          {"counts",
           {{"expanded", count(row.expanded)},
            {"necessary", count(row.necessary)},
            {"reexpanded", count(row.reexpanded)},
            {"generated", count(row.generated)},
            {"peak_open", count(row.peak_open)}}},
          {"unit", unit},
          {"cheapest", tracer.instance().costs().cheapest},
          {"no_path", configuration.heuristic.no_path},
          {"settings", settings_json(configuration.options)},
          {"path", trace.path},
          {"events", events_json(trace.events)},
          {"numbers", numbers_json(trace.numbers)},
          {"solutions", solutions_json(trace, tracer.problem().unit())},
          {"complete", trace.complete},
          {"estimates", trace.estimates},
          {"errors", errors_json(tracer, trace)},
          {"flaws", flaws_json(trace, tracer.query(), auditor)}};
}

}  // namespace

std::string catalogue_reply(const Registry& registry, const OfferedSuite& suite,
                            const std::string& launch) {
  const auto listed = [](const GraphEntry& entry) {
    Value values = entry.options.values();
    values.set("name", Value::of(entry.id));
    return Json{{"name", entry.name}, {"entry", tree_json(values)}};
  };
  std::vector<HeuristicDescriptor> heuristics = registry.heuristics;
  std::erase_if(heuristics,
                [](const HeuristicDescriptor& one) { return one.needs == Need::states; });
  return reply_text({{"generators", components_json(registry.generators)},
                     {"algorithms", components_json(registry.algorithms)},
                     {"heuristics", components_json(heuristics)},
                     {"suite", {{"name", suite.name}, {"root", tree_json(suite.root)}}},
                     {"graphs", column(suite.graphs, listed)},
                     {"launch", launch}});
}

std::string document_reply(const Value& root) { return reply_text(tree_json(root)); }

std::string search_reply(Tracer& tracer, const std::vector<Configuration>& configurations,
                         RowAuditor& auditor, const Watch& watch) {
  return reply_text(column(configurations, [&](const Configuration& configuration) {
    return trace_json(tracer, follow_in_time(tracer, configuration, auditor, watch), auditor);
  }));
}

std::string progress_reply(std::string_view task, double share_done) {
  return reply_text({{"task", task}, {"share", share_done}});
}

std::string error_reply(std::string_view message) { return reply_text({{"error", message}}); }

}  // namespace pathlab::detail
