#pragma once

#include "sim/agents/engine/pass_runner.hpp"

namespace myxo::agents {

// One run of a model. It joins the state to the passes that advance it, and turns faults on the device into
// Errors. The size and the seed are fixed when it is made. Other parameters are read at each call. set_up.hpp
// fills a new one, and saved_state.hpp saves and restores it.
class World {
 public:
  // The buffers that a run with this size and these counts of agents has from the start.
  static std::vector<std::uint64_t> buffer_sizes(const Model& model, Size size,
                                                 std::span<const std::uint32_t> counts);
  // Those that a run with the present parameters would allocate, with the planes that its phases need.
  static std::vector<std::uint64_t> buffer_sizes(const RunContext& context);

  World(const RunContext& run_context, Size size);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  void step(std::uint64_t count);
  void press(RuleId button);
  // Takes up the parameters as they now stand, such as the edges.
  void read_parameters() { runner_.read_parameters(); }
  // The runner, with the parameters as they now stand.
  PassRunner& runner();

  // Call when agents have come or gone other than by rules. See WorldState::forget_missing.
  void forget_missing_agents();

  // Throws the first fault since the last call. Notes with the flags in `excused` lead to no warning.
  void check_faults(unsigned excused = 0);
  Damage damage() const;

  const RunContext& context;
  EngineKernels kernels;
  WorldState state;
  Tallier tallier;
  FaultLog faults;
  std::optional<Error>
      unfinished;  // If a step stopped halfway, every later step, press and save throws this.

 private:
  // If `work` throws after it has begun to change the state, the world is marked as unfinished.
  void change(const std::function<void()>& work);

  PassRunner runner_;
  bool has_met_fault_ = false;
};

}  // namespace myxo::agents
