#pragma once

#include <span>
#include <string>
#include <vector>

#include <pathlab/experiments/report/data/metrics.hpp>
#include <pathlab/generators/text/words.hpp>

namespace pathlab::detail {

inline constexpr const char* no_entry = "–";

// With commas between thousands, and a dash for NaN.
std::string with_decimals(double value, int decimals);
// At most the first few, so that a note stays a note.
std::string short_list(const std::vector<std::string>& items);
std::string p_value_text(double p_value);
// A CSV record's number: every digit, or nothing for NaN.
std::string record_number(double value);

// How a column of numbers is written: one unit for all, and enough digits for the typical one.
class Scale {
 public:
  Scale(Unit unit, std::span<const double> values, std::optional<int> decimals = {});

  double scaled(double value) const { return value / divisor_; }
  std::string text(double value) const;
  // "time" becomes "time (ms)".
  std::string heading(std::string_view name) const;
  // One number with its own unit: "1.25 ms".
  static std::string quantity(Unit unit, double value);

 private:
  double divisor_ = 1;
  std::string_view symbol_;
  int decimals_ = 0;
  bool fixed_ = false;
};

}  // namespace pathlab::detail
