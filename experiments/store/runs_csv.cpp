#include <fmt/format.h>

#include <pathlab/experiments/store/runs_csv.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

RunsCsv::RunsCsv(const std::filesystem::path& file, const SuiteRecord& suite) : file_(file) {
  for (const GraphRecord& graph : suite.graphs) {
    for (const auto& column : graph.columns) graph_columns_.insert(column.first);
    for (const ConfigurationRecord& configuration : graph.configurations) {
      for (const auto& column : configuration.columns) algorithm_columns_.insert(column.first);
      counters_.insert(configuration.counters.begin(), configuration.counters.end());
    }
  }
  file_.write("graph,algorithm,graph_id,algorithm_id,");
  for (const std::string& name : graph_columns_) file_.write(csv_field(name) + ',');
  for (const std::string& name : algorithm_columns_) file_.write(csv_field(name) + ',');
  file_.write("query,source,target,rank,status,cost,optimal_cost,listed_cost,");
  for (const RowCount& count : row_counts) file_.write(std::string(count.name) + ',');
  file_.write("time_ns,reference");
  for (const std::string& name : counters_) file_.write(',' + csv_field("counter." + name));
  file_.write("\n");
}

void RunsCsv::start(const GraphRecord& graph, const ConfigurationRecord& configuration) {
  unit_ = graph.unit;
  naming_fields_ =
      fmt::format("{},{},{},{},", csv_field(graph.graph), csv_field(configuration.algorithm),
                  csv_field(graph.graph_id), csv_field(configuration.algorithm_id));
  const auto add_options = [&](const std::set<std::string>& names, const Columns& columns) {
    for (const std::string& name : names) {
      naming_fields_ += (columns.contains(name) ? csv_field(columns.at(name)) : "") + ',';
    }
  };
  add_options(graph_columns_, graph.columns);
  add_options(algorithm_columns_, configuration.columns);
}

void RunsCsv::add(const StoredRow& row) {
  const auto& [query, run, sitting] = row;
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
  for (const RowCount& count : row_counts) add_count(run.*count.field);
  add_count(row.time_ns());
  add_text(reference_name(query.reference));
  for (const std::string& name : counters_) {
    const auto counter = run.counters.find(name);
    add_text(counter == run.counters.end() ? "" : fmt::to_string(counter->second));
  }
  line_.back() = '\n';
  file_.write(line_);
}

}  // namespace pathlab::detail
