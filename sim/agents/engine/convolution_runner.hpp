#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/agents/engine/rule_launcher.hpp"
#include "sim/fields/convolution.hpp"

namespace myxo::agents {

// Works out the statistics that are convolutions. Each fills its table with a plane for each turn of its
// loop.
class ConvolutionRunner {
 public:
  ConvolutionRunner(const RunContext& context, WorldState& state, PhaseBuffers& buffers,
                    RuleLauncher& launcher)
      : context_(context), state_(state), buffers_(buffers), launcher_(launcher) {}

  void run(int statistic);

 private:
  struct Turn {
    int field = 0;
    Weights weights;
    std::unique_ptr<Convolution> convolution;
  };
  // What a statistic's rule has answered, and what that depends on.
  struct Answers {
    std::vector<Value> values;  // Of the parameters that the rule reads.
    std::array<int, 3> wraps{};
    std::vector<Turn> turns;
  };

  void update(int statistic, Answers& answers);

  const RunContext& context_;
  WorldState& state_;
  PhaseBuffers& buffers_;
  RuleLauncher& launcher_;
  std::map<int, Answers> answers_;  // By statistic.
  Buffer scratch_;
};

}  // namespace myxo::agents
