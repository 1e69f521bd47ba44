#pragma once

#include "sim/agents/engine/population.hpp"

namespace myxo::agents {

// Puts new agents in their starting places. Each call works on the slots that `launch` names.
class Placement {
 public:
  Placement(EngineKernels& kernels, const Planes& planes, Population& population);

  // Adds the agents, at random. Their first slot must be the present count. In a world that is nearly all
  // wall, some may be left inside one.
  void create(const LaunchInfo& launch);
  // Moves any such agents to random open patches. Returns false if there is none.
  bool move_out_of_walls(const LaunchInfo& launch);
  // Moves the agents to open patches where `head_counts` is 0, one to each. Returns how many such patches
  // there are.
  std::uint32_t set_apart(const LaunchInfo& launch, const Buffer& head_counts);
  void move_under(const Capsule& stroke, const LaunchInfo& launch);

 private:
  EngineKernels& kernels_;
  const Planes& planes_;
  Population& population_;
  Buffer any_in_wall_;
};

}  // namespace myxo::agents
