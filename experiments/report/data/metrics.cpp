#include <algorithm>
#include <cmath>
#include <set>

#include <pathlab/experiments/report/data/metrics.hpp>
#include <pathlab/experiments/report/data/statuses.hpp>
#include <pathlab/experiments/suite/validate.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {
namespace {

using Row = const RowInContext&;

constexpr std::string_view counter_prefix = "counter.";

template <class Number>
double measured(const std::optional<Number>& number) {
  return number ? static_cast<double>(*number) : no_value;
}

double cost_ratio(Row row) {
  if (row.run.cost && row.run.cost == row.query.optimal_cost) return 1;  // also when both are 0
  if (row.graph->cost_tolerance > 0 && row.run.status == Status::optimal) return 1;
  return measured(row.run.cost) / measured(row.query.optimal_cost);
}

double is_suboptimal(Row row) {
  if (!row.run.cost || !row.query.optimal_cost) return no_value;
  return row.run.status == Status::suboptimal ? 1 : 0;
}

double efficiency(Row row) {
  if (row.run.expanded == 0) return no_value;
  return (measured(row.run.path_edges) + 1) / measured(row.run.expanded);
}

double penalised_time(Row row) {
  if (is_unsolved(row.run.status)) return value_if_unsolved(metric("par2"), *row.configuration);
  return measured(row.time_ns());
}

// A hash that a double holds exactly. It tells whether two runs asked the same query.
double endpoints(Row row) {
  const std::hash<std::string> hash;
  return static_cast<double>((hash(row.query.source) * 31 + hash(row.query.target)) >> 11);
}

std::vector<Metric> list_built_in_metrics() {
  using enum Best;
  using enum Metric::Kind;
  std::vector<Metric> metrics{
      {"time_ns", "time", Unit::nanoseconds, lowest, timed,
       [](Row row) { return measured(row.time_ns()); }},
      {"par2", "PAR2", Unit::nanoseconds, lowest, timed, penalised_time, true},
      {"solved", "solved", Unit::share, highest, plain,
       [](Row row) -> double { return is_answer(row.run.status) ? 1 : 0; }, true, 0},
      {"oracle_ns", "Boost's time", Unit::nanoseconds, neither, timed,
       [](Row row) { return measured(row.query.oracle_ns); }},
      {"cost", "cost", Unit::cost, lowest, plain,
       [](Row row) { return measured(row.run.cost) / row.graph->unit; }},
      {"optimal_cost", "optimal cost", Unit::cost, neither, by_optimum,
       [](Row row) { return measured(row.query.optimal_cost) / row.graph->unit; }},
      {"cost_ratio", "cost ratio", Unit::cost_ratio, lowest, by_optimum, cost_ratio},
      {"best_known_ratio", "ratio to best known", Unit::cost_ratio, lowest, plain,
       [](Row row) { return measured(row.best_known_ratio()); }},
      {"bound", "promised bound", Unit::cost_ratio, neither, plain,
       [](Row row) { return measured(row.configuration->bound); }},
      {"suboptimal", "suboptimal", Unit::share, lowest, by_optimum, is_suboptimal},
      {"efficiency", "efficiency", Unit::share, highest, plain, efficiency},
      {"workspace_bytes", "workspace", Unit::bytes, lowest, plain,
       [](Row row) { return measured(row.footprint.workspace_bytes); }},
      {"preprocessing_ns", "preprocessing", Unit::nanoseconds, lowest, timed,
       [](Row row) -> double { return row.footprint.preprocessing_ns; }},
      {"preprocessing_bytes", "preprocessed data", Unit::bytes, lowest, plain,
       [](Row row) -> double { return row.footprint.preprocessing_bytes; }},
      {"break_even", "queries to pay off", Unit::count, lowest, timed},
      {.name = "status",
       .kind = hidden,
       .of = [](Row row) -> double { return static_cast<int>(row.run.status); }},
      {.name = "rank", .kind = hidden, .of = [](Row row) { return measured(row.query.rank); }},
      {.name = "bucket", .kind = hidden, .of = [](Row row) { return measured(row.query.bucket); }},
      {.name = "oracle_sitting",
       .kind = hidden,
       .of = [](Row row) -> double { return row.oracle_sitting; }},
      {.name = "endpoints", .kind = hidden, .of = endpoints},
      {.name = "sitting", .kind = hidden, .of = [](Row row) -> double { return row.sitting; }},
  };
  for (const char* name :
       {"bound", "workspace_bytes", "preprocessing_ns", "preprocessing_bytes", "break_even"})
    std::ranges::find(metrics, name, &Metric::name)->once_per_graph = true;
  auto place = metrics.begin();
  for (const RowCount& line : row_counts) {
    const auto read = [field = line.field](Row row) { return measured(row.run.*field); };
    const Metric::Kind kind = line.is_time() ? timed : count;
    place = metrics.insert(place, {line.name, line.heading, line.unit, line.best, kind, read}) + 1;
  }
  for (const auto& line : row_measures) {
    const auto read = [field = line.field](Row row) { return measured(row.run.*field); };
    metrics.push_back({line.name, line.heading, line.unit, line.best, audited, read});
  }
  return metrics;
}

const std::vector<Metric>& built_in_metrics() {
  static const std::vector<Metric> metrics = list_built_in_metrics();
  return metrics;
}

// Whether more of it is better is not known, so no value of it is ever set in bold.
Metric counter_metric(const std::string& counter) {
  const std::string name = std::string(counter_prefix) + counter;
  const bool taken = std::ranges::count(built_in_metrics(), counter, &Metric::heading) != 0;
  return {.name = name,
          .heading = taken ? name : counter,
          .kind = Metric::counter,
          .of = [counter](Row row) {
            const auto found = row.run.counters.find(counter);
            return found == row.run.counters.end() ? no_value : found->second;
          }};
}

}  // namespace

MetricList::MetricList(const SuiteRecord& suite) : metrics_(built_in_metrics()) {
  std::set<std::string> seen;
  for (const GraphRecord& graph : suite.graphs) {
    for (const ConfigurationRecord& configuration : graph.configurations) {
      is_audited_ = is_audited_ || configuration.is_audited;
      for (const std::string& counter : configuration.counters) {
        if (seen.insert(counter).second) metrics_.push_back(counter_metric(counter));
      }
    }
  }
}

const Metric& MetricList::parse(const Value& name) const {
  std::vector<std::string> known;
  for (const Metric& candidate : metrics_) {
    if (candidate.kind == Metric::hidden) continue;
    if (candidate.name == name.text && candidate.kind == Metric::audited && !is_audited_)
      name.fail("the metric '" + name.text + "' needs a run with 'audit: true' in its suite");
    if (candidate.name == name.text) return candidate;
    known.push_back(candidate.name);
  }
  const auto by_heading = std::ranges::find(metrics_, name.text, &Metric::heading);
  if (by_heading != metrics_.end() && by_heading->kind != Metric::hidden) {
    name.fail("write '" + by_heading->name + "' for the metric '" + name.text + "'");
  }
  name.fail(unknown_name("metric", name.text, known));
}

const Metric& metric(std::string_view name) {
  const auto found = std::ranges::find(built_in_metrics(), name, &Metric::name);
  if (found == built_in_metrics().end()) throw std::logic_error("no metric " + std::string(name));
  return *found;
}

double time_limit_ns(const ConfigurationRecord& configuration) {
  const auto limit = configuration.columns.find("algorithm.max_seconds");
  if (limit == configuration.columns.end()) return INFINITY;
  const std::optional<Decimal> seconds = parse_decimal(limit->second);
  return seconds ? seconds->value() * 1e9 : INFINITY;
}

bool is_partial_time(const Metric& measure, const ConfigurationRecord& configuration) {
  return configuration.partly_timed && measure.kind == Metric::timed && measure.name != "oracle_ns";
}

double value_if_unsolved(const Metric& measure, const ConfigurationRecord& configuration) {
  return measure.name == "par2" ? 2 * time_limit_ns(configuration) : 0;
}

bool declares(const ConfigurationRecord& configuration, const Metric& counter) {
  const std::string name = counter.name.substr(counter_prefix.size());
  return std::ranges::count(configuration.counters, name) != 0;
}

}  // namespace pathlab::detail
