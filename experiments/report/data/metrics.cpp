#include <algorithm>

#include <pathlab/experiments/report/data/metrics.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {
namespace {

using Row = const RowInContext&;

template <class Number>
double measured(const std::optional<Number>& number) {
  return number ? static_cast<double>(*number) : no_value;
}

template <auto Member>
double counter(Row row) {
  return measured(row.run.*Member);
}

double cost_ratio(Row row) {
  if (row.run.cost && row.run.cost == row.query.optimal_cost) return 1;  // also when both are 0
  return measured(row.run.cost) / measured(row.query.optimal_cost);
}

double is_suboptimal(Row row) {
  if (!row.run.cost) return no_value;
  return row.run.status == Status::suboptimal ? 1 : 0;
}

double efficiency(Row row) {
  if (row.run.expanded == 0) return no_value;
  return (measured(row.run.path_edges) + 1) / measured(row.run.expanded);
}

// A hash that a double holds exactly. It tells whether two runs asked the same query.
double endpoints(Row row) {
  const std::hash<std::string> hash;
  return static_cast<double>((hash(row.query.source) * 31 + hash(row.query.target)) >> 11);
}

using enum Metric::Best;

constexpr Metric metric_list[] = {
    {"expanded", "expanded", Unit::count, lowest, counter<&RunRow::expanded>},
    {"necessary", "necessary", Unit::count, lowest, counter<&RunRow::necessary>},
    {"lower_bound", "lower bound", Unit::count, neither, counter<&RunRow::lower_bound>},
    {"reexpanded", "re-expanded", Unit::count, lowest, counter<&RunRow::reexpanded>},
    {"generated", "generated", Unit::count, lowest, counter<&RunRow::generated>},
    {"peak_open", "peak open", Unit::count, lowest, counter<&RunRow::peak_open>},
    {"path_edges", "path edges", Unit::count, neither, counter<&RunRow::path_edges>},
    {"memory_bytes", "memory", Unit::bytes, lowest, counter<&RunRow::memory_bytes>},
    {"time_ns", "time", Unit::nanoseconds, lowest, [](Row row) { return measured(row.time_ns()); }},
    {"oracle_ns", "Boost's time", Unit::nanoseconds, neither,
     [](Row row) { return measured(row.query.oracle_ns); }},
    {"cost", "cost", Unit::cost, lowest,
     [](Row row) { return measured(row.run.cost) / row.graph->unit; }},
    {"optimal_cost", "optimal cost", Unit::cost, neither,
     [](Row row) { return measured(row.query.optimal_cost) / row.graph->unit; }},
    {"cost_ratio", "cost ratio", Unit::cost_ratio, lowest, cost_ratio},
    {"bound", "promised bound", Unit::cost_ratio, neither,
     [](Row row) { return measured(row.configuration->bound); }},
    {"suboptimal", "suboptimal", Unit::share, lowest, is_suboptimal},
    {"efficiency", "efficiency", Unit::share, highest, efficiency},
    {"workspace_bytes", "workspace", Unit::bytes, lowest,
     [](Row row) { return measured(row.footprint.workspace_bytes); }},
    {"preprocessing_ns", "preprocessing", Unit::nanoseconds, lowest,
     [](Row row) -> double { return row.footprint.preprocessing_ns; }},
    {"preprocessing_bytes", "preprocessed data", Unit::bytes, lowest,
     [](Row row) -> double { return row.footprint.preprocessing_bytes; }},
    {"status", "", Unit::count, neither,
     [](Row row) -> double { return static_cast<int>(row.run.status); }},
    {"rank", "", Unit::count, neither, [](Row row) { return measured(row.query.rank); }},
    {"endpoints", "", Unit::count, neither, endpoints},
    {"sitting", "", Unit::count, neither, [](Row row) -> double { return row.sitting; }},
};

}  // namespace

std::span<const Metric> all_metrics() { return metric_list; }

const Metric& metric(std::string_view name) {
  const Metric* found = std::ranges::find(metric_list, name, &Metric::name);
  if (found == std::end(metric_list)) throw std::logic_error("no metric " + std::string(name));
  return *found;
}

const Metric& parse_metric(const Value& name) {
  std::vector<std::string> known;
  for (const Metric& candidate : metric_list) {
    if (candidate.heading.empty()) continue;
    if (candidate.name == name.text) return candidate;
    if (candidate.heading == name.text) {
      name.fail("write '" + std::string(candidate.name) + "' for the metric '" + name.text + "'");
    }
    known.emplace_back(candidate.name);
  }
  name.fail(unknown_name("metric", name.text, known));
}

}  // namespace pathlab::detail
