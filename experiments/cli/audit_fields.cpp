#include <pathlab/experiments/cli/audit_fields.hpp>
#include <pathlab/experiments/suite/naming.hpp>
#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

std::string estimate_text(FineCost estimate, Cost unit, Cost no_path) {
  if (estimate >= no_path * fine_unit) return "inf";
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

const char* guarantee_name(Guarantee guarantee) {
  if (guarantee == Guarantee::none) return "none";
  return guarantee == Guarantee::admissible ? "admissible" : "consistent";
}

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

Arc as_listed(const SteepArc& arc, Side side) {
  return side == forward ? Arc{arc.far, arc.near, arc.cost} : Arc{arc.near, arc.far, arc.cost};
}

}  // namespace pathlab::detail
