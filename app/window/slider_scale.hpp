#pragma once

#include "sim/parameters/parameters.hpp"

namespace myxo {

// Of a whole number or a real one.
double number_in(const Value& value);

// Between a number parameter's values and the share of a slider that they fill.
class SliderScale {
 public:
  explicit SliderScale(const Parameter& parameter);

  // Whether a slider can cover the range to any purpose. A seed's is far too wide.
  static bool suits(const Parameter& parameter);

  double share_of(double value) const;
  // Rounded to what a person would type.
  double value_at(double share) const;

 private:
  double low_;
  double high_;
  bool whole_;
  // A logarithmic scale is linear for about this far above `low_`, so it can begin at zero.
  std::optional<double> knee_;
};

}  // namespace myxo
