#include <algorithm>

#include <fmt/format.h>

#include <pathlab/experiments/cli/audit_csv.hpp>
#include <pathlab/experiments/cli/audit_fields.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

void write_row(OutputFile& file, std::vector<std::string> fields,
               const std::vector<std::string>& more = {}) {
  fields.insert(fields.end(), more.begin(), more.end());
  std::string line;
  for (const std::string& field : fields) line += csv_field(field) + ',';
  line.back() = '\n';
  file.write(line);
}

}  // namespace

AuditCsv::AuditCsv(const std::filesystem::path& folder, const SuiteRecord& suite,
                   const std::set<std::string>& options, bool with_nodes)
    : file_(folder / "audit.csv"), errors_file_(folder / "audit-errors.csv") {
  for (const GraphRecord& graph : suite.graphs) {
    for (const auto& column : graph.columns) graph_columns_.insert(column.first);
    for (const ConfigurationRecord& configuration : graph.configurations) {
      for (const std::string& option : options) {
        for (const auto& column : as_heuristic(configuration.columns, option))
          heuristic_columns_.insert(column.first);
      }
    }
  }
  std::vector<std::string> header{"graph", "algorithm", "graph_id", "algorithm_id"};
  header.insert(header.end(), graph_columns_.begin(), graph_columns_.end());
  header.insert(header.end(), heuristic_columns_.begin(), heuristic_columns_.end());
  write_row(file_, header,
            {"direction",
             "target",
             "inadmissible_nodes",
             "inconsistent_arcs",
             "worst_node",
             "worst_node_estimate",
             "worst_node_distance",
             "worst_arc_from",
             "worst_arc_to",
             "worst_arc_cost",
             "worst_arc_from_estimate",
             "worst_arc_to_estimate",
             "mean_accuracy",
             "admissible_weight",
             "consistent_weight",
             "declared",
             "nodes_within_rounding",
             "arcs_within_rounding",
             "excess_within_rounding",
             "rank_correlation",
             "option"});
  write_row(errors_file_, header,
            {"option", "direction", "distance_above", "distance_up_to", "nodes", "mean_distance",
             "mean_error", "mean_absolute_error", "mean_accuracy", "lowest_accuracy",
             "highest_accuracy"});
  if (with_nodes) {
    write_row(nodes_file_.emplace(folder / "audit-nodes.csv"), header,
              {"option", "direction", "target", "node", "estimate", "distance"});
  }
}

std::vector<std::string> AuditCsv::naming_of(const GraphRecord& graph,
                                             const HeuristicAudit& audit) const {
  const Configuration& user = *audit.users.front();
  std::vector<std::string> naming{graph.graph, user.entry->name, graph.graph_id, user.entry->id};
  const auto add_options = [&](const std::set<std::string>& columns, Columns values) {
    for (const std::string& column : columns) naming.push_back(values[column]);
  };
  add_options(graph_columns_, graph.columns);
  add_options(heuristic_columns_, heuristic_options(audit));
  return naming;
}

void AuditCsv::add_nodes(const GraphRecord& graph, const HeuristicAudit& audit,
                         const ProblemAuditor& auditor) {
  if (!nodes_file_) return;
  const Estimates& estimates = auditor.estimates();
  std::string start;
  for (const std::string& field : naming_of(graph, audit)) start += csv_field(field) + ',';
  start += fmt::format("{},{},{}", csv_field(audit.option), side_name(audit.side),
                       csv_field(auditor.name_of(estimates.goal)));
  for (NodeId node = 0; node < estimates.distances.size(); ++node) {
    if (estimates.distances[node] == infinite_cost) continue;
    nodes_file_->write(
        fmt::format("{},{},{},{}\n", start, csv_field(auditor.name_of(node)),
                    estimate_text(estimates.as_typed[node], graph.unit, estimates.no_path),
                    format_cost(estimates.distances[node], graph.unit)));
  }
}

void AuditCsv::add(const GraphRecord& graph, const Problem& problem, const HeuristicAudit& audit) {
  const std::vector<std::string> naming = naming_of(graph, audit);
  add_errors(naming, audit);

  const Cost unit = problem.unit();
  const auto name = [&](NodeId node) { return problem.name_of(node); };
  for (const auto& [goal, one] : audit.by_goal) {
    std::vector<std::string> row = naming;
    const auto append = [&](std::initializer_list<std::string> fields) {
      row.insert(row.end(), fields);
    };
    append({side_name(audit.side), name(goal), std::to_string(one.inadmissible_nodes),
            std::to_string(one.inconsistent_arcs)});
    if (const auto& worst = one.worst_node) {
      append({name(worst->node), estimate_text(worst->estimate, unit, audit.total.no_path),
              format_cost(worst->distance, unit)});
    } else {
      append({"", "", ""});
    }
    if (const auto& worst = one.worst_arc) {
      const Arc arc = as_listed(*worst, audit.side);
      const auto estimate_at = [&](NodeId end) {
        return estimate_text(end == worst->far ? worst->far_estimate : worst->near_estimate, unit,
                             audit.total.no_path);
      };
      append({name(arc.from), name(arc.to), format_cost(arc.cost, unit), estimate_at(arc.from),
              estimate_at(arc.to)});
    } else {
      append({"", "", "", "", ""});
    }
    append({one.accuracy_count > 0 ? fmt::to_string(mean_accuracy(one)) : "",
            weight_text(one.admissible_weight, "inf"), weight_text(one.consistent_weight, "inf"),
            guarantee_name(audit.declared())});
    const FineCost excused =
        std::max(one.excused_nodes.largest_excess, one.excused_arcs.largest_excess);
    append({std::to_string(one.excused_nodes.count), std::to_string(one.excused_arcs.count),
            fmt::to_string(in_user_units(excused, unit))});
    append({one.rank_correlations.empty() ? "" : fmt::to_string(one.rank_correlations.front()),
            audit.option});
    write_row(file_, row);
  }
}

void AuditCsv::add_errors(const std::vector<std::string>& naming, const HeuristicAudit& audit) {
  const ErrorBands& errors = audit.total.errors;
  double end = 0;
  for (const ErrorSums& band : errors.bands()) {
    end += errors.width();
    if (band.nodes == 0) continue;
    std::vector<std::string> fields{audit.option, side_name(audit.side),
                                    fmt::to_string(end - errors.width()), fmt::to_string(end),
                                    std::to_string(band.nodes)};
    for (const double sum : {band.distance, band.error, band.absolute_error, band.accuracy})
      fields.push_back(fmt::to_string(band.mean(sum)));
    fields.push_back(fmt::to_string(band.lowest_accuracy));
    fields.push_back(fmt::to_string(band.highest_accuracy));
    write_row(errors_file_, naming, fields);
  }
}

}  // namespace pathlab::detail
