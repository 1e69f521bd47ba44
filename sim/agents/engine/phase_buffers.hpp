#pragma once

#include "sim/agents/engine/births.hpp"
#include "sim/agents/engine/claim_resolver.hpp"
#include "sim/agents/engine/neighbour_index.hpp"

namespace myxo::agents {

// Adds up what the word `give` gives to the variables of one breed's agents, until the phase ends.
class Gifts {
 public:
  Gifts(EngineKernels& kernels, Population& population, const Breed& breed);

  void clear();
  void deliver();
  // A wide sum for each word of each agent's state.
  const Buffer& sums() const { return sums_; }

 private:
  EngineKernels& kernels_;
  Population& population_;
  Buffer types_;
  Buffer sums_;
};

struct BreedBuffers {
  BreedBuffers(EngineKernels& kernels, Population& population, const Planes& planes, const Breed& breed);

  Scratch scratch;
  NeighbourIndex index;
  Births births;
  Gifts gifts;
};

// What the rules of a phase need besides the world's state. No result depends on what it holds between
// phases.
class PhaseBuffers {
 public:
  PhaseBuffers(EngineKernels& kernels, WorldState& state, const Model& model);

  // Fills `head_counts` with the number of agents, of all breeds, on each patch.
  void count_heads();
  // Fills `empty_before`, from those counts.
  void list_empty_patches();
  // Makes room in `assignments`, and then gives the fields and layers what rules have set there.
  void reserve_assignments();
  void commit_assignments();

  std::deque<BreedBuffers> breeds;
  ClaimResolver claims;
  Buffer head_counts;
  Buffer empty_before;
  Buffer assignments;
  std::vector<Buffer>
      tables;  // By statistic: the sorted values for a rank, the walking distances, or convolved planes.

 private:
  EngineKernels& kernels_;
  const WorldState& state_;
  int plane_count_;  // Of the fields and the layers.
};

}  // namespace myxo::agents
