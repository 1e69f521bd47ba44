#include "app/window/widgets/slider_scale.hpp"

#include <algorithm>
#include <cmath>

namespace myxo {
namespace {

constexpr double widest_span = 1e7;

}  // namespace

double number_in(const Value& value) {
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

SliderScale::SliderScale(const Parameter& parameter)
    : low_(parameter.low),
      high_(parameter.high),
      whole_(std::holds_alternative<std::int64_t>(parameter.value)) {
  if (!parameter.logarithmic) return;
  if (low_ <= 0 && high_ - low_ > widest_span) {
    // So wide a range is only a limit of storage, and the slider keeps near the scene's own value.
    const double usual = number_in(parameter.default_value) - low_;
    high_ = std::min(high_, low_ + (usual > 0 ? 100 * usual : 10'000));
  }
  knee_ = low_ > 0 ? low_ : std::max((high_ - low_) / 10'000, whole_ ? 1.0 : 0.0);
}

bool SliderScale::suits(const Parameter& parameter) {
  const bool is_number = std::holds_alternative<double>(parameter.value) ||
                         std::holds_alternative<std::int64_t>(parameter.value);
  const double span = parameter.high - parameter.low;
  return is_number && parameter.has_range() && span > 0 && (parameter.logarithmic || span <= widest_span);
}

double SliderScale::fraction_of(double value) const {
  if (value >= high_) return 1;
  if (!knee_) return (value - low_) / (high_ - low_);
  return std::log1p((value - low_) / *knee_) / std::log1p((high_ - low_) / *knee_);
}

double SliderScale::value_at(double fraction) const {
  if (fraction <= 0) return low_;
  if (fraction >= 1) return high_;
  const double exact = knee_ ? low_ + (*knee_ * std::expm1(fraction * std::log1p((high_ - low_) / *knee_)))
                             : std::lerp(low_, high_, fraction);
  // This keeps three significant digits: of the value on a logarithmic scale, and of the range on a linear
  // one.
  const double size = knee_ ? exact - low_ + *knee_ : high_ - low_;
  const double decimals = 3 - std::ceil(std::log10(size));
  const double unit = std::pow(10.0, std::abs(decimals));
  const double rounded = decimals > 0 ? std::round(exact * unit) / unit : std::round(exact / unit) * unit;
  // Adding zero turns a negative zero into a plain one.
  return std::clamp(whole_ ? std::round(rounded) : rounded, low_, high_) + 0.0;
}

}  // namespace myxo
