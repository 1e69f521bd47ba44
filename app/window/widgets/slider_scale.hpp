#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// Converts a whole number or a real one to a double.
double number_in(const Value& value);

// Converts between a parameter's value and the fraction of its slider that is filled.
class SliderScale {
 public:
  explicit SliderScale(const Parameter& parameter);

  // Whether the range is narrow enough for a slider to be useful. A seed's is far too wide.
  static bool suits(const Parameter& parameter);

  double fraction_of(double value) const;
  // The value is rounded to what a person would type.
  double value_at(double fraction) const;

 private:
  double low_;
  double high_;
  bool whole_;
  // A logarithmic scale is linear for about this far above `low_`, so it can begin at zero.
  std::optional<double> knee_;
};

}  // namespace myxo
