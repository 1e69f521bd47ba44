#pragma once

#include "sim/agents/engine/world_state.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo::agents {

// Keeps track of one agent, whose slot may change at any step. It never changes the run.
class AgentTracker {
 public:
  AgentTracker(Device& device, const Model& model) : device_(device), model_(model) {}

  // Tracks the agent that is nearest to the ray, or none if there is none within `reach`. See find_agent.cl.
  void track_nearest(WorldState& state, const EngineKernels& kernels, const Ray& ray, double reach);
  void stop(WorldState& state);
  // Returns nothing once the agent has died.
  std::optional<AgentView> tracked(WorldState& state, const EngineKernels& kernels);

 private:
  template <class... Values>
  std::vector<std::uint32_t> search(const EngineKernels& kernels, const char* kernel,
                                    const Population& population, const Values&... values);
  std::optional<Body> find_tracked(const EngineKernels& kernels, Population& population);

  Device& device_;
  const Model& model_;
  std::optional<AgentTag> tag_;
  std::uint32_t slot_ = UINT32_MAX;  // Where it was when it was last found.
  Buffer found_;
};

}  // namespace myxo::agents
