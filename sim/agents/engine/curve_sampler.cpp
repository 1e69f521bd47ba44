#include "sim/agents/engine/curve_sampler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace myxo::agents {

const std::vector<glm::dvec2>& CurveSampler::sample(RuleId rule, int turns, const Parameters& values) {
  Samples now;
  for (const auto& [name, where] : model_.rules[rule].parameters) now.values.push_back(values.at(name).value);
  Samples& last = samples_[rule];
  if (std::ssize(last.pairs) == turns && last.values == now.values) return last.pairs;
  launcher_.read_parameters(values);
  std::vector<float> numbers = launcher_.sample(rule, {2, turns}, turns);
  std::ranges::replace(numbers, static_cast<float>(CurveCode::no_value), NAN);
  for (std::size_t i = 0; i < numbers.size(); i += 2) now.pairs.emplace_back(numbers[i], numbers[i + 1]);
  last = std::move(now);
  return last.pairs;
}

Curve CurveSampler::curve(std::size_t number, const Parameters& values) {
  const CurveCode& code = model_.code->curves.at(number);
  int turns = CurveCode::points + 1;
  for (const CurveCode::Handle& handle : code.handles) turns += 2 * handle.copies;
  const std::vector<glm::dvec2>& pairs = sample(model_.curve_rules.at(number), turns, values);
  Curve curve{code.variable, code.help, {pairs.begin(), pairs.begin() + CurveCode::points}};
  if (const double width = curve.points.back().x - curve.points.front().x; std::isnan(width) || width <= 0)
    throw Error::input(model_.place_of(code.function->where),
                       fmt::format("the range of {} in {} is empty", code.variable, code.function->name));
  int turn = CurveCode::points;
  if (const glm::dvec2 ends = pairs[turn++]; ends.x < ends.y) curve.y_range = {ends.x, ends.y};
  for (const CurveCode::Handle& handle : code.handles) {
    for (int copy = 0; copy < handle.copies; ++copy, turn += 2) {
      const glm::ivec2 indices(pairs[turn + 1]);
      if (indices.x < 0 || std::isnan(pairs[turn].x + pairs[turn].y)) continue;
      if (copy == CurveCode::most_copies)
        throw Error::input(model_.place_of(handle.where),
                           fmt::format("a loop may make {} handles", CurveCode::most_copies));
      CurveHandle& added = curve.handles.emplace_back(CurveHandle{turn, pairs[turn]});
      for (int i = 0; i < std::ssize(handle.params); ++i)
        added.parts.push_back({model_.params[handle.params[i]].name, indices[i]});
    }
  }
  return curve;
}

std::vector<Colour> CurveSampler::index_colours(const std::string& parameter, const Parameters& values) {
  const Parameter& array = values.at(parameter);
  const auto& numbers = std::get<Numbers>(array.value);
  std::int64_t count = std::max(numbers.rows, numbers.columns);
  // The colour of an index that is not in use may well be a fault.
  if (!array.shown.empty()) count = std::clamp<std::int64_t>(values.get<std::int64_t>(array.shown), 1, count);
  const std::vector<glm::dvec2>& pairs =
      sample(model_.index_colour_rules.at(parameter), static_cast<int>(2 * count), values);
  std::vector<Colour> colours;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    const glm::vec3 light(pairs[i], pairs[i + 1].x);
    colours.push_back(std::isnan(light.x + light.y + light.z)
                          ? Colour{}
                          : colour_from_linear(glm::clamp(light, 0.0F, 1.0F)));
  }
  return colours;
}

}  // namespace myxo::agents
