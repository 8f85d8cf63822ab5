#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/text/numbers.hpp>
#include <pathlab/experiments/suite/validate.hpp>

namespace pathlab::detail {
namespace {

// Those that are chosen unasked, from the smallest of each kind.
constexpr ShownUnit usual_units[] = {
    {Unit::nanoseconds, 1, "ns"},  {Unit::nanoseconds, 1e3, "µs"}, {Unit::nanoseconds, 1e6, "ms"},
    {Unit::nanoseconds, 1e9, "s"}, {Unit::bytes, 1, "B"},          {Unit::bytes, 1e3, "kB"},
    {Unit::bytes, 1e6, "MB"},      {Unit::bytes, 1e9, "GB"},       {Unit::share, 0.01, "%"}};
constexpr ShownUnit other_units[] = {
    {Unit::nanoseconds, 60e9, "min"}, {Unit::nanoseconds, 3600e9, "h"},
    {Unit::bytes, 1 << 10, "KiB"},    {Unit::bytes, 1 << 20, "MiB"},
    {Unit::bytes, 1 << 30, "GiB"},    {Unit::count, 1e3, "thousands"},
    {Unit::count, 1e6, "millions"}};

double typical_size(std::span<const double> values) {
  std::vector<double> sizes;
  for (const double value : values) {
    if (std::isfinite(value) && value != 0) sizes.push_back(std::abs(value));
  }
  std::ranges::sort(sizes);
  return sizes.empty() ? 0 : sizes[(sizes.size() - 1) / 2];
}

int decimals_for(double value, int significant_digits) {
  if (value == 0) return 0;
  const int leading = static_cast<int>(std::floor(std::log10(std::abs(value))));
  return std::clamp(significant_digits - 1 - leading, 0, 12);
}

}  // namespace

std::string with_decimals(double value, int decimals) {
  if (std::isnan(value)) return no_entry;
  if (std::isinf(value)) return "inf";
  const std::string text = grouped(fmt::format("{:.{}f}", std::abs(value), decimals));
  return value < 0 ? '-' + text : text;
}

std::string short_list(const std::vector<std::string>& items) {
  const std::size_t shown = std::min<std::size_t>(items.size(), 6);
  return fmt::format("{}{}", fmt::join(items.begin(), items.begin() + shown, ", "),
                     shown < items.size() ? fmt::format(" and {} more", items.size() - shown) : "");
}

std::string p_value_text(double p_value) {
  return p_value < 0.001 ? "<0.001" : with_decimals(p_value, 3);
}

std::string record_number(double value) {
  return std::isnan(value) ? "" : fmt::format("{}", value);
}

ShownUnit unit_for(Unit kind, double typical) {
  ShownUnit shown{kind};
  for (const ShownUnit& unit : usual_units) {
    if (unit.kind == kind && (shown.symbol.empty() || typical >= unit.divisor)) shown = unit;
  }
  return shown;
}

ShownUnit parse_unit(const Value& name) {
  const std::map<std::string, std::string> spellings{
      {"us", "µs"}, {"μs", "µs"}, {"KB", "kB"}, {"k", "thousands"}, {"M", "millions"}};
  const std::string& symbol = spellings.contains(name.text) ? spellings.at(name.text) : name.text;
  std::vector<std::string> known;
  for (const std::span<const ShownUnit> units :
       {std::span<const ShownUnit>(usual_units), {other_units}}) {
    for (const ShownUnit& unit : units) {
      if (unit.symbol == symbol) return unit;
      known.emplace_back(unit.symbol);
    }
  }
  name.fail(unknown_name("unit", name.text, known));
}

Scale::Scale(Unit unit, std::span<const double> values, std::optional<int> decimals)
    : Scale(unit_for(unit, typical_size(values)), values, decimals) {}

Scale::Scale(ShownUnit shown, std::span<const double> values, std::optional<int> decimals)
    : unit_(shown) {
  const Unit unit = shown.kind;
  const double typical = typical_size(values);
  const auto is_whole = [](double value) {
    return std::isnan(value) || value == std::floor(value);
  };
  const bool whole =
      shown.divisor == 1 && unit != Unit::ratio && std::ranges::all_of(values, is_whole);
  const int digits = unit == Unit::cost ? 5 : 3;
  fixed_ = decimals.has_value();
  decimals_ = decimals.value_or(unit == Unit::cost_ratio ? 4
                                : whole                  ? 0
                                                         : decimals_for(scaled(typical), digits));
}

std::string Scale::text(double value) const {
  value = scaled(value);
  // A number far below the typical one still gets two digits.
  const bool small = !fixed_ && std::isfinite(value) && value != std::floor(value);
  return with_decimals(value, small ? std::max(decimals_, decimals_for(value, 2)) : decimals_);
}

std::string Scale::heading(std::string_view name) const {
  return unit_.symbol.empty() ? std::string(name) : fmt::format("{} ({})", name, unit_.symbol);
}

std::string Scale::quantity(ShownUnit unit, double value) {
  const std::string text = Scale(unit, {&value, 1}).text(value);
  return unit.symbol.empty() || std::isnan(value) ? text : fmt::format("{} {}", text, unit.symbol);
}

std::string Scale::quantity(Unit unit, double value) {
  return quantity(unit_for(unit, std::abs(value)), value);
}

}  // namespace pathlab::detail
