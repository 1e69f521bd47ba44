#include "sim/interfaces/curve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace myxo {
namespace {

// Solves for one part at a time, by Gauss and Newton's method. The function is known only through samples, so
// slopes are differences.
class HandleSolver {
 public:
  HandleSolver(const CurveOfValues& curve_of, Parameters& values, int handle, glm::dvec2 goal,
               glm::dvec2 scale)
      : curve_of_(curve_of), values_(values), handle_(handle), goal_(goal), scale_(scale) {}

  // Returns whether the handle has come nearer.
  bool improve(const ParameterPart& part) {
    constexpr int most_halvings = 8;
    const Parameter& parameter = values_.at(part.name);
    const bool is_whole = std::holds_alternative<std::int64_t>(parameter.value);
    const double start = part.value_in(values_);
    const double span = parameter.has_range() ? parameter.high - parameter.low : 1;
    double nudge = is_whole ? 1 : std::max(1e-2 * std::abs(start), 1e-3 * std::min(span, 1.0));
    if (start + nudge > parameter.high) nudge = -std::min(nudge, start - parameter.low);
    const glm::dvec2 miss = miss_with(part, start);
    glm::dvec2 slope = (miss_with(part, start + nudge) - miss) / nudge;
    if (std::isnan(slope.x) && nudge > 0 && start - nudge >= parameter.low)
      slope = (miss - miss_with(part, start - nudge)) / nudge;
    const double steepness = glm::length(slope);
    const double step = -glm::dot(miss, slope) / (steepness * steepness);
    for (int halvings = 0; halvings < most_halvings && std::isfinite(step); ++halvings) {
      const double digits = is_whole ? 0 : std::clamp(std::ceil(std::log10(steepness)), 0.0, 30.0);
      const double unit = std::pow(10.0, digits);
      // Adding zero turns a negative zero into a plain one.
      const double tried = std::clamp(std::round((start + std::ldexp(step, -halvings)) * unit) / unit,
                                      parameter.low, parameter.high) +
                           0.0;
      if (tried == start) break;
      if (glm::length(miss_with(part, tried)) < glm::length(miss)) return true;
    }
    part.set_in(values_, start);
    return false;
  }

 private:
  // The way from the goal to the handle, in pixels. It is NaN if the handle is gone, or if the curve has a
  // fault with this number.
  glm::dvec2 miss_with(const ParameterPart& part, double number) {
    part.set_in(values_, number);
    try {
      const Curve curve = curve_of_(values_);
      if (const CurveHandle* handle = curve.find_handle(handle_)) return (handle->place - goal_) * scale_;
    } catch (const Error& error) {
      if (!error.is_bad_input()) throw;
    }
    return glm::dvec2(NAN);
  }

  const CurveOfValues& curve_of_;
  Parameters& values_;
  int handle_;
  glm::dvec2 goal_;
  glm::dvec2 scale_;
};

}  // namespace

double ParameterPart::value_in(const Parameters& values) const {
  const Value& value = values.at(name).value;
  if (const auto* numbers = std::get_if<Numbers>(&value)) return numbers->parts.at(index);
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

void ParameterPart::set_in(Parameters& values, double number) const {
  Value value = values.at(name).value;
  if (auto* numbers = std::get_if<Numbers>(&value)) {
    numbers->parts.at(index) = number;
  } else {
    value = std::holds_alternative<double>(value) ? Value(number) : Value(static_cast<std::int64_t>(number));
  }
  values.set(name, value);
}

std::string ParameterPart::text(const Parameters& values) const {
  const auto* numbers = std::get_if<Numbers>(&values.at(name).value);
  if (numbers == nullptr) return name;
  return numbers->rows == 0
             ? fmt::format("{}[{}]", name, index)
             : fmt::format("{}[{}][{}]", name, index / numbers->columns, index % numbers->columns);
}

const CurveHandle* Curve::find_handle(int id) const {
  const auto found = std::ranges::find(handles, id, &CurveHandle::id);
  return found != handles.end() ? &*found : nullptr;
}

Parameters drag_handle(const CurveOfValues& curve_of, Parameters values, int handle, glm::dvec2 goal,
                       glm::dvec2 pixels_per_unit) {
  constexpr int most_rounds = 30;
  const Curve curve = curve_of(values);
  const CurveHandle* dragged = curve.find_handle(handle);
  HandleSolver solver(curve_of, values, handle, goal, pixels_per_unit);
  bool has_moved = dragged != nullptr;
  for (int round = 0; round < most_rounds && has_moved; ++round) {
    has_moved = false;
    for (const ParameterPart& part : dragged->parts) has_moved = solver.improve(part) || has_moved;
  }
  return values;
}

}  // namespace myxo
