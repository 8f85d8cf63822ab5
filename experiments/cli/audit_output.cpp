#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include <pathlab/experiments/cli/audit_output.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

constexpr std::string_view heuristic_column = "algorithm.heuristic";

std::string estimate_text(FineCost estimate, Cost unit) {
  if (estimate % fine_unit == 0) return format_cost(static_cast<Cost>(estimate / fine_unit), unit);
  // The division gives back a typed decimal's digits. Beyond a double's, they would be noise.
  constexpr std::size_t longest = 18;
  const FineCost one = unit * fine_unit;
  std::string text = std::to_string(static_cast<Cost>(estimate / one)) + '.';
  for (FineCost rest = estimate % one; rest != 0 && text.size() < longest; rest = rest * 10 % one) {
    text += static_cast<char>('0' + rest * 10 / one);
  }
  return text;
}

double in_user_units(FineCost cost, Cost unit) {
  return static_cast<double>(cost) / static_cast<double>(unit * fine_unit);
}

std::string weight_text(std::optional<std::int64_t> steps, const char* unbounded) {
  return steps ? format_cost(*steps, weight_steps) : unbounded;
}

double mean_accuracy(const Audit& audit) {
  return audit.accuracy_sum / static_cast<double>(audit.accuracy_count);
}

const char* side_name(Side side) { return side == forward ? "forward" : "backward"; }
const char* goal_word(Side side) { return side == forward ? "target" : "source"; }

const char* guarantee_name(Guarantee guarantee) {
  if (guarantee == Guarantee::none) return "none";
  return guarantee == Guarantee::admissible ? "admissible" : "consistent";
}

// The columns of one option, named as if that were `heuristic`.
Columns as_heuristic(const Columns& columns, const std::string& option) {
  const std::string prefix = "algorithm." + option;
  Columns renamed;
  for (const auto& [column, value] : columns) {
    if (column == prefix || column.starts_with(prefix + '.'))
      renamed[std::string(heuristic_column) + column.substr(prefix.size())] = value;
  }
  return renamed;
}

Columns heuristic_options(const HeuristicAudit& audit) {
  return as_heuristic(option_columns(audit.users.front()->options, "algorithm"), audit.option);
}

// The type, then the options: "landmarks, count 8, lookup all".
std::string heuristic_text(const HeuristicAudit& audit) {
  std::string text;
  for (const auto& [column, value] : heuristic_options(audit)) {
    if (column == heuristic_column) {
      text = value;
    } else {
      text += fmt::format(", {} {}", column.substr(heuristic_column.size() + 1), value);
    }
  }
  return text;
}

std::string users_text(const HeuristicAudit& audit) {
  const std::string& id = audit.users.front()->entry->id;
  const std::string first = audit.option == "heuristic" ? id : audit.option + " of " + id;
  const std::size_t others = audit.users.size() - 1;
  return others == 0 ? first : fmt::format("{} and {}", first, counted(others, "other"));
}

std::string verdict_text(const HeuristicAudit& audit) {
  const Guarantee found = audit.total.found();
  const std::string text = found == Guarantee::consistent   ? "admissible and consistent"
                           : found == Guarantee::admissible ? "admissible, but not consistent"
                                                            : "not admissible";
  if (audit.declared() == Guarantee::none) return text + " (nothing was declared)";
  return fmt::format("{} ({}declared {})", text, audit.breaks_guarantee() ? "FALSELY " : "",
                     guarantee_name(audit.declared()));
}

std::string correlation_text(const std::vector<double>& by_goal, const char* goal) {
  if (by_goal.empty()) return "none, as every node has the same estimate or distance";
  const double mean =
      std::accumulate(by_goal.begin(), by_goal.end(), 0.0) / static_cast<double>(by_goal.size());
  if (by_goal.size() == 1) return fmt::format("{:.4f}", mean);
  return fmt::format("{:.4f} on average, {:.4f} for the worst {}", mean, std::ranges::min(by_goal),
                     goal);
}

std::string error_table(const ErrorBands& all) {
  const ErrorBands errors = all.in_at_most(6);
  if (errors.bands().empty()) return "";
  std::string text = fmt::format("  {:<20}{:>9}{:>10}{:>10}{:>14}\n", "error by distance", "mean",
                                 "lowest", "highest", "nodes");
  const auto percent = [](double accuracy) {
    return fmt::format("{:+.1f}%", 100 * (accuracy - 1));
  };
  double end = 0;
  for (const ErrorSums& band : errors.bands()) {
    end += errors.width();
    if (band.nodes == 0) continue;
    text += fmt::format("    up to {:<12}{:>9} {:>9} {:>9} {:>13}\n", end,
                        percent(band.mean(band.accuracy)), percent(band.lowest_accuracy),
                        percent(band.highest_accuracy), grouped(std::to_string(band.nodes)));
  }
  return text;
}

void write_row(OutputFile& file, std::vector<std::string> fields,
               const std::vector<std::string>& more = {}) {
  fields.insert(fields.end(), more.begin(), more.end());
  std::string line;
  for (const std::string& field : fields) line += csv_field(field) + ',';
  line.back() = '\n';
  file.write(line);
}

// The graph's own direction of a steep arc.
Arc as_listed(const SteepArc& arc, Side side) {
  return side == forward ? Arc{arc.far, arc.near, arc.cost} : Arc{arc.near, arc.far, arc.cost};
}

}  // namespace

std::string describe_audit(const ConfiguredGraph& graph, const HeuristicAudit& audit) {
  const Cost unit = graph.problem->unit();
  const auto name = [&](NodeId node) { return graph.problem->name_of(node); };
  std::string text =
      fmt::format("{}, {}: {}\n", graph.entry.id, users_text(audit), heuristic_text(audit));
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:<20}{}\n", label, value);
  };
  const char* goal = goal_word(audit.side);
  const std::string goals = counted(audit.goal_count, goal);
  line(side_name(audit.side),
       audit.by_goal.size() == audit.goal_count
           ? goals
           : fmt::format("{} of {}, sampled with seed {}", audit.by_goal.size(), goals,
                         graph.entry.options.text("seed")));
  if (audit.by_goal.empty()) return text + "  not audited: every query has a blocked end\n";

  if (!audit.coverage.empty()) line("states", audit.coverage);

  const Audit& total = audit.total;
  line("verdict", verdict_text(audit));
  const auto count = [&](std::uint64_t faults) {
    const bool summed = faults > 0 && audit.by_goal.size() > 1;
    return summed ? fmt::format("{}, summed over the {}s", faults, goal) : std::to_string(faults);
  };
  line("inadmissible nodes", count(total.inadmissible_nodes));
  if (const auto& worst = total.worst_node) {
    line("  the worst", fmt::format("h({}) = {}, but the true distance is {} ({} {})",
                                    name(worst->node), estimate_text(worst->estimate, unit),
                                    format_cost(worst->distance, unit), goal, name(worst->goal)));
  }
  line("inconsistent arcs", count(total.inconsistent_arcs));
  if (const auto& worst = total.worst_arc) {
    const Arc arc = as_listed(*worst, audit.side);
    line("  the worst",
         fmt::format("{} -> {} costs {}, but h({}) = {} and h({}) = {} ({} {})", name(arc.from),
                     name(arc.to), format_cost(arc.cost, unit), name(worst->far),
                     estimate_text(worst->far_estimate, unit), name(worst->near),
                     estimate_text(worst->near_estimate, unit), goal, name(worst->goal)));
  }
  const auto excused = [&](const WithinRounding& found, std::string_view what,
                           std::string_view fault) {
    if (found.count == 0) return;
    line("  it explains", fmt::format("{} {} by at most {:.3g}", counted(found.count, what), fault,
                                      in_user_units(found.largest_excess, unit)));
  };
  const FineCost per_arc =
      graph.entry.space != nullptr ? 0 : RoundingAllowance(graph.instance()).per_arc();
  if (per_arc > 0) {
    line("rounding",
         fmt::format("each weight is off by at most {:.3g}", in_user_units(per_arc, unit)));
  } else if (total.excused_nodes.count + total.excused_arcs.count > 0) {
    line("rounding", "the 16th digit of a computed estimate is noise");
  }
  excused(total.excused_nodes, "node", "too high");
  excused(total.excused_arcs, "arc", "too steep");
  if (total.accuracy_count > 0) line("mean accuracy", fmt::format("{:.4f}", mean_accuracy(total)));
  line("largest weight", fmt::format("{} to be admissible, {} to be consistent",
                                     weight_text(total.admissible_weight, "any"),
                                     weight_text(total.consistent_weight, "any")));
  line("rank correlation", correlation_text(total.rank_correlations, goal));
  return text + error_table(total.errors);
}

AuditCsv::AuditCsv(const std::filesystem::path& folder, const SuiteRecord& suite,
                   const std::set<std::string>& options)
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
}

void AuditCsv::add(const GraphRecord& graph, const Problem& problem, const HeuristicAudit& audit) {
  const Configuration& user = *audit.users.front();
  std::vector<std::string> naming{graph.graph, user.entry->name, graph.graph_id, user.entry->id};
  const auto add_options = [&](const std::set<std::string>& columns, Columns values) {
    for (const std::string& column : columns) naming.push_back(values[column]);
  };
  add_options(graph_columns_, graph.columns);
  add_options(heuristic_columns_, heuristic_options(audit));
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
      append({name(worst->node), estimate_text(worst->estimate, unit),
              format_cost(worst->distance, unit)});
    } else {
      append({"", "", ""});
    }
    if (const auto& worst = one.worst_arc) {
      const Arc arc = as_listed(*worst, audit.side);
      const auto estimate_at = [&](NodeId end) {
        return estimate_text(end == worst->far ? worst->far_estimate : worst->near_estimate, unit);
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
