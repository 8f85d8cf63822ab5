#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include <pathlab/experiments/store/reader.hpp>
#include <pathlab/experiments/suite/value.hpp>

namespace pathlab::detail {

inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

struct RowInContext : StoredRow {
  const GraphRecord* graph = nullptr;
  const ConfigurationRecord* configuration = nullptr;
  Footprint footprint;
};

// A number that each row has, or lacks.
struct Metric {
  enum Best { lowest, highest, neither };

  std::string_view name;
  std::string_view heading;  // empty for those that describe the row, and that suites cannot name
  Unit unit;
  Best best;
  double (*of)(const RowInContext&);
};

std::span<const Metric> all_metrics();
const Metric& metric(std::string_view name);
// The one that a suite names; throws an InputError.
const Metric& parse_metric(const Value& name);

}  // namespace pathlab::detail
