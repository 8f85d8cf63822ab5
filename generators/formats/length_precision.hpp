#pragma once

#include <algorithm>
#include <string>

#include <pathlab/generators/text/decimal.hpp>

namespace pathlab::detail {

// Scenarios round to a number of decimals or of significant digits, and may leave out trailing
// zeros, so only the whole file shows how precise a length is.
class LengthPrecision {
 public:
  void include(Decimal length) {
    decimals_ = std::max(decimals_, -length.exponent);
    significant_ = std::max(significant_, digits_of(length) + std::max(length.exponent, 0));
  }

  // These two hold once all lengths have been included.
  double rounding_of(Decimal length) const {
    const int last_place = std::max(-decimals_, digits_of(length) + length.exponent - significant_);
    return Decimal{5, last_place - 1}.value();
  }
  // For a sum of straight and diagonal moves. Files with no more digits than a float holds took
  // sqrt 2 to be a float, 1.41421354, and the others 1.414213562. These are the relative errors.
  double tolerance_of(Decimal length) const {
    return rounding_of(length) + (significant_ <= 7 ? 1.8e-8 : 4e-10) * length.value();
  }

 private:
  static int digits_of(Decimal number) {
    return static_cast<int>(std::to_string(number.digits).size());
  }

  int decimals_ = 0;
  int significant_ = 0;
};

}  // namespace pathlab::detail
