#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include <pathlab/experiments/report/text/numbers.hpp>

namespace pathlab::detail {
namespace {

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

Scale::Scale(Unit unit, std::span<const double> values, std::optional<int> decimals) {
  std::vector<double> sizes;
  for (const double value : values) {
    if (std::isfinite(value) && value != 0) sizes.push_back(std::abs(value));
  }
  std::ranges::sort(sizes);
  const double typical = sizes.empty() ? 0 : sizes[(sizes.size() - 1) / 2];
  if (unit == Unit::nanoseconds || unit == Unit::bytes) {
    constexpr std::string_view times[] = {"ns", "µs", "ms", "s"};
    constexpr std::string_view amounts[] = {"B", "kB", "MB", "GB"};
    int step = 0;
    for (; step < 3 && typical >= 1000 * divisor_; ++step) divisor_ *= 1000;
    symbol_ = unit == Unit::bytes ? amounts[step] : times[step];
  } else if (unit == Unit::share) {
    divisor_ = 0.01;
    symbol_ = "%";
  }
  const bool whole =
      divisor_ == 1 && unit != Unit::ratio &&
      std::ranges::all_of(sizes, [](double size) { return size == std::floor(size); });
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
  return symbol_.empty() ? std::string(name) : fmt::format("{} ({})", name, symbol_);
}

std::string Scale::quantity(Unit unit, double value) {
  const Scale scale(unit, {&value, 1});
  if (scale.symbol_.empty() || std::isnan(value)) return scale.text(value);
  return fmt::format("{} {}", scale.text(value), scale.symbol_);
}

}  // namespace pathlab::detail
