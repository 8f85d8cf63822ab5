#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <pathlab/algorithms/graph/types.hpp>

namespace pathlab::detail {

// A number as it was typed: digits x 10^exponent, with no trailing zero in the digits.
struct Decimal {
  std::int64_t digits = 0;
  int exponent = 0;
  bool shortened = false;  // digits past the 18th were dropped

  double value() const;
  // Without the error that binary arithmetic leaves in the last of 15 or more digits:
  // 1.1400000000000001 means 1.14, and 4.999999999999938 means 5. Other numbers stay as they are.
  Decimal meant() const;
  // The shortest plain spelling: 1e6 gives "1000000" and 1.50 gives "1.5".
  std::string text() const;
  // In lowest terms; absent when a term passes 64 bits. For a printed double, the first good
  // approximation: 1.1666666666666667 gives 7/6.
  std::optional<Fraction> fraction() const;
  // This times `factor`, rounded toward zero; absent when that passes 64 bits.
  std::optional<Cost> times(Cost factor) const;
};

// Reads 12, -0.5, .5, 1e6 and 1_000_000; not NaN, infinity or hexadecimal.
std::optional<Decimal> parse_decimal(std::string_view text);

// cost / unit: exact where the decimal ends, otherwise 17 significant digits.
std::string format_cost(Cost cost, Cost unit);

}  // namespace pathlab::detail
