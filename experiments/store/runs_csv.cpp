#include <fmt/format.h>

#include <pathlab/experiments/store/runs_csv.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

RunsCsv::RunsCsv(const std::filesystem::path& file, const SuiteRecord& suite)
    : file_(file), naming_(suite) {
  for (const GraphRecord& graph : suite.graphs) {
    has_buckets_ = has_buckets_ || graph.has_buckets;
    has_best_known_ =
        has_best_known_ || graph.columns.contains("graph.space") || graph.cost_tolerance > 0;
    if (graph.columns.contains("graph.space") && graph.columns.contains("graph.command"))
      asked_.insert(Asked::space);
    for (const ConfigurationRecord& configuration : graph.configurations) {
      counters_.insert(configuration.counters.begin(), configuration.counters.end());
      has_clock_ = has_clock_ || configuration.columns.contains("algorithm.command");
      for (const auto& [column, value] : configuration.columns) {
        if (column.ends_with(".command") && column != "algorithm.command")
          asked_.insert(Asked::heuristic);
      }
      has_bound_ = has_bound_ || configuration.anytime;
      has_audit_ = has_audit_ || configuration.is_audited;
    }
  }
  file_.write(naming_.headings());
  file_.write("query,source,target,rank,status,cost,optimal_cost,listed_cost,");
  for (const RowCount& count : row_counts) {
    if (count.asked == Asked::nobody) file_.write(std::string(count.name) + ',');
  }
  file_.write(has_clock_ ? "time_ns,reference,limit,clock" : "time_ns,reference,limit");
  if (has_buckets_) file_.write(",bucket");
  if (has_bound_) file_.write(",bound");
  for (const RowCount& count : row_counts) {
    if (asked_.contains(count.asked)) file_.write(',' + std::string(count.name));
  }
  if (has_best_known_) file_.write(",best_known_cost,best_known_ratio");
  if (has_audit_) {
    for (const auto& measure : row_measures) file_.write(std::string(",") + measure.name);
    file_.write(",culprit,culprit_cause,culprit_estimate,culprit_distance");
  }
  for (const std::string& name : counters_) file_.write(',' + csv_field("counter." + name));
  file_.write("\n");
}

void RunsCsv::start(const GraphRecord& graph, const ConfigurationRecord& configuration) {
  unit_ = graph.unit;
  promised_ = configuration.bound;
  naming_fields_ = naming_.fields(graph, configuration);
}

void RunsCsv::add(const StoredRow& row) {
  const QueryRow& query = row.query;
  const RunRow& run = row.run;
  const auto add_text = [&](std::string_view text) { line_.append(text) += ','; };
  const auto add_count = [&](std::optional<std::int64_t> count) {
    add_text(count ? fmt::format_int(*count).c_str() : "");
  };
  const auto cost_text = [&](std::optional<Cost> cost) {
    return cost ? format_cost(*cost, unit_) : "";
  };
  line_ = naming_fields_;
  add_count(query.query);
  add_text(csv_field(query.source));
  add_text(csv_field(query.target));
  add_count(query.rank);
  add_text(status_name(run.status));
  const std::string cost = cost_text(run.cost);
  add_text(cost);
  add_text(query.optimal_cost == run.cost ? cost : cost_text(query.optimal_cost));
  add_text(query.listed_cost ? fmt::to_string(*query.listed_cost) : "");
  for (const RowCount& count : row_counts) {
    if (count.asked == Asked::nobody) add_count(run.*count.field);
  }
  add_count(row.time_ns());
  add_text(reference_name(query.reference));
  add_text(run.limit);
  if (has_clock_) add_text(run.clock);
  if (has_buckets_) add_count(query.bucket);
  if (has_bound_) {
    const std::optional<double> bound =
        run.solutions.empty() ? promised_ : run.solutions.back().bound;
    add_text(bound && run.cost ? fmt::to_string(*bound) : "");
  }
  for (const RowCount& count : row_counts) {
    if (asked_.contains(count.asked)) add_count(run.*count.field);
  }
  if (has_best_known_) {
    const std::optional<double> ratio = row.best_known_ratio();
    add_text(cost_text(query.best_known_cost));
    add_text(ratio ? fmt::to_string(*ratio) : "");
  }
  if (has_audit_) {
    const auto add_number = [&](std::optional<double> number) {
      add_text(number ? fmt::to_string(*number) : "");
    };
    for (const auto& measure : row_measures) add_number(run.*measure.field);
    add_text(csv_field(run.culprit));
    add_text(run.culprit_cause);
    add_number(run.culprit_estimate);
    add_number(run.culprit_distance);
  }
  for (const std::string& name : counters_) {
    const auto counter = run.counters.find(name);
    add_text(counter == run.counters.end() ? "" : fmt::to_string(counter->second));
  }
  line_.back() = '\n';
  file_.write(line_);
}

}  // namespace pathlab::detail
