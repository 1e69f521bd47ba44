#pragma once

#include "sim/agents/engine/rule_launcher.hpp"
#include "sim/interfaces/curve.hpp"

namespace myxo::agents {

// Has the device sample a model's curves and the colours of its arrays, again only when a parameter that they
// read has changed. It leaves the launcher with the values that it was given.
class CurveSampler {
 public:
  CurveSampler(const Model& model, RuleLauncher& launcher) : model_(model), launcher_(launcher) {}

  Curve curve(std::size_t number, const Parameters& values);
  std::vector<Colour> index_colours(const std::string& parameter, const Parameters& values);

 private:
  struct Samples {
    std::vector<Value> values;  // Of the parameters that the rule reads.
    std::vector<glm::dvec2> pairs;
  };

  // The rule's two numbers for each turn.
  const std::vector<glm::dvec2>& sample(RuleId rule, int turns, const Parameters& values);

  const Model& model_;
  RuleLauncher& launcher_;
  std::map<RuleId, Samples> samples_;
};

}  // namespace myxo::agents
