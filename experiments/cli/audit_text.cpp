#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include <pathlab/experiments/cli/audit_fields.hpp>
#include <pathlab/experiments/cli/audit_text.hpp>
#include <pathlab/generators/text/decimal.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {
namespace {

const char* goal_word(Side side) { return side == forward ? "target" : "source"; }

// What a grid distance that is scaled down to the cheapest cell would do at its usual scale. Empty
// for any other heuristic.
std::string plain_distance_text(const ConfiguredGraph& graph, const HeuristicAudit& audit) {
  const Options& options = audit.users.front()->options;
  if (graph.instance().grid() == nullptr || !audit.plan().is_formula || !options.has(audit.option))
    return "";
  const Value* scale = options.value(audit.option).find("scale");
  const auto number = scale != nullptr ? parse_decimal(scale->text) : std::nullopt;
  if (!number || number->value() <= 0 || number->value() >= 1) return "";
  const double weight = 1 / number->value();
  const auto exceeds = [&](std::optional<std::int64_t> safe_steps) {
    return safe_steps && weight * weight_steps >= static_cast<double>(*safe_steps + 1);
  };
  return fmt::format("is this with weight {:.4g}, which is {}", weight,
                     exceeds(audit.total.admissible_weight) ? "not admissible"
                     : exceeds(audit.total.consistent_weight)
                         ? "admissible here, but not consistent"
                         : "consistent here");
}

// The type, then the options: "landmarks, count 8, lookup all". A program goes by its name, and
// how it is run has no bearing on its estimates.
std::string heuristic_text(const HeuristicAudit& audit) {
  Columns options = heuristic_options(audit);
  for (const auto& [column, value] : heuristic_options(audit)) {
    if (!column.ends_with(".command")) continue;
    const std::string owner = column.substr(0, column.rfind('.'));
    options[owner] = value;
    for (const char* key : {".command", ".ask", ".declare", ".max_seconds", ".max_memory",
                            ".max_preprocessing_seconds"})
      options.erase(owner + key);
  }
  std::string text;
  for (const auto& [column, value] : options) {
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
  const bool is_untested = !audit.coverage.empty() && found != Guarantee::none &&
                           audit.total.accuracy_count + audit.total.dead_ends == 0;
  const std::string text =
      is_untested ? fmt::format("{} on these arcs; no distance shows whether it is admissible",
                                found == Guarantee::consistent ? "consistent" : "not consistent")
      : found == Guarantee::consistent ? "admissible and consistent"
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
  if (graph.problem->instance().space() != nullptr) {
    for (const std::string& note : audit.plan().notes) line("note", note);
  }

  const Audit& total = audit.total;
  line("verdict", verdict_text(audit));
  const auto count = [&](std::uint64_t faults) {
    const bool summed = faults > 0 && audit.by_goal.size() > 1;
    return summed ? fmt::format("{}, summed over the {}s", faults, goal) : std::to_string(faults);
  };
  line("inadmissible nodes", count(total.inadmissible_nodes));
  if (const auto& worst = total.worst_node) {
    line("  the worst",
         fmt::format("h({}) = {}, but the true distance is {} ({} {})", name(worst->node),
                     estimate_text(worst->estimate, unit, total.no_path),
                     format_cost(worst->distance, unit), goal, name(worst->goal)));
  }
  if (total.infinite_estimates > 0) {
    line("  infinite", count(total.infinite_estimates) + "; accuracy and errors leave them out");
  }
  line("inconsistent arcs", count(total.inconsistent_arcs));
  if (const auto& worst = total.worst_arc) {
    const Arc arc = as_listed(*worst, audit.side);
    line("  the worst",
         fmt::format("{} -> {} costs {}, but h({}) = {} and h({}) = {} ({} {})", name(arc.from),
                     name(arc.to), format_cost(arc.cost, unit), name(worst->far),
                     estimate_text(worst->far_estimate, unit, total.no_path), name(worst->near),
                     estimate_text(worst->near_estimate, unit, total.no_path), goal,
                     name(worst->goal)));
  }
  const auto excused = [&](const WithinRounding& found, std::string_view what,
                           std::string_view fault) {
    if (found.count == 0) return;
    line("  it explains", fmt::format("{} {} by at most {:.3g}", counted(found.count, what), fault,
                                      in_user_units(found.largest_excess, unit)));
  };
  const FineCost per_arc = RoundingAllowance(graph.instance()).per_arc();
  if (per_arc > 0) {
    line("rounding",
         fmt::format("each weight is off by at most {:.3g}", in_user_units(per_arc, unit)));
  } else if (total.excused_nodes.count + total.excused_arcs.count > 0) {
    line("rounding", "the 16th digit of a computed estimate is noise");
  }
  excused(total.excused_nodes, "node", "too high");
  excused(total.excused_arcs, "arc", "too steep");
  if (total.accuracy_count > 0) line("mean accuracy", fmt::format("{:.4f}", mean_accuracy(total)));
  if (total.dead_ends > 0) {
    line("dead ends",
         fmt::format("{} of {} get infinity", grouped(std::to_string(total.dead_ends_found)),
                     grouped(std::to_string(total.dead_ends))));
  }
  line("largest weight", fmt::format("{} to be admissible, {} to be consistent",
                                     weight_text(total.admissible_weight, "any"),
                                     weight_text(total.consistent_weight, "any")));
  if (const std::string plain = plain_distance_text(graph, audit); !plain.empty())
    line("plain distance", plain);
  line("rank correlation", correlation_text(total.rank_correlations, goal));
  return text + error_table(total.errors);
}

}  // namespace pathlab::detail
