#include "sim/agents/engine/convolution_runner.hpp"

#include <fmt/core.h>

namespace myxo::agents {

void ConvolutionRunner::run(int statistic) {
  Answers& answers = answers_[statistic];
  update(statistic, answers);
  Buffer& table = buffers_.tables[statistic];
  if (table.empty()) {
    const std::array bytes{sizeof(float) * state_.planes.cells() * answers.turns.size()};
    context_.device.require_memory("a convolution", bytes);
    table = context_.device.buffer(bytes[0]);
  }
  int plane = 0;
  for (const Turn& turn : answers.turns)
    turn.convolution->run(state_.planes.fields, turn.field, table, plane++, scratch_);
}

void ConvolutionRunner::update(int statistic, Answers& answers) {
  const Statistic& declared = context_.model.code->statistics[statistic];
  const RuleId id = context_.model.statistic_rules[statistic].value();
  const Rule& rule = context_.model.rules[id];
  const Grid& grid = state_.planes.grid();
  std::vector<Value> values;
  values.reserve(rule.parameters.size());
  for (const auto& [name, where] : rule.parameters) values.push_back(context_.parameters.at(name).value);
  const std::array wraps{grid.wraps_x, grid.wraps_y, grid.wraps_z};
  if (std::exchange(answers.wraps, wraps) != wraps) answers.turns.clear();
  if (!answers.turns.empty() && answers.values == values) return;

  // If any of this throws, there are no turns, and the next call begins again.
  std::vector<Turn> turns = std::exchange(answers.turns, {});
  const auto count = static_cast<int>(declared.constant);
  turns.resize(count);
  const std::vector<float> shapes = launcher_.sample(id, {2, count}, count);
  for (int number = 0; number < count; ++number) {
    const float radius = shapes[(2 * number) + asks_radius];
    Weights weights{.is_3d = context_.model.is_3d};
    if (radius < 0 || radius > static_cast<float>(weights.longest_radius()))
      throw Error::input(context_.model.place_of(rule.where),
                         fmt::format("the radius of a convolution runs from 0 to {}, and this one is {}",
                                     weights.longest_radius(), radius));
    weights.radius = static_cast<int>(radius);
    weights.values = launcher_.sample(id, {weights.side(), weights.rows()}, number, weights.radius, radius);
    if (declared.kind == Statistic::Kind::weighted_mean) weights.normalise();
    Turn& turn = turns[number];
    turn.field = static_cast<int>(shapes[(2 * number) + asks_field]);
    if (!turn.convolution || turn.weights != weights)
      turn.convolution = Convolution::make(context_.device, context_.engine, grid, weights);
    turn.weights = std::move(weights);
  }
  answers.values = std::move(values);
  answers.turns = std::move(turns);
}

}  // namespace myxo::agents
