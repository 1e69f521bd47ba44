#pragma once

#include "sim/agents/engine/population.hpp"

namespace myxo::agents {

// The births and deaths of one breed. Rules only ask for them, and they happen when the phase ends.
class Births {
 public:
  Births(EngineKernels& kernels, Population& population, const Planes& planes, Scratch& scratch);

  // Call at the start of a phase.
  void clear_requests(const BreedAccess& access);
  // For each slot, how many agents it hatches and whether it dies. See DIES_FLAG.
  const Buffer& life_events() const { return life_events_; }
  // For each patch, how many agents sprout there.
  const Buffer& sprouts() const { return sprouts_; }

  // These three end a phase, in this order.
  void count_requests(const BreedAccess& access);
  void add_newborns(LaunchInfo launch, const Buffer& requests);
  void remove_dead();

  // What `count_requests` found.
  std::uint64_t births() const { return hatched_ + sprouted_; }
  std::uint64_t sprouted() const { return sprouted_; }
  std::uint32_t deaths() const { return deaths_; }

 private:
  // One part of `totals` in births.cl.
  struct Counts {
    std::uint64_t births = 0;
    std::uint32_t deaths = 0;
    std::uint32_t listed = 0;
  };

  // Adds up the parts and clears them. `listed` becomes the length of the longest.
  Counts take_counts();

  EngineKernels& kernels_;
  Population& population_;
  const Planes& planes_;
  Scratch& scratch_;

  std::uint64_t hatched_ = 0;
  std::uint64_t sprouted_ = 0;
  std::uint32_t deaths_ = 0;
  std::size_t list_length_ = 0;  // Of the list of the agents that hatch or die, with its gaps.
  std::uint32_t id_runs_ = 0;    // See PARENTS in births.cl.
  std::uint32_t run_shift_ = 0;

  Buffer life_events_;
  Buffer sprouts_;
  Buffer births_by_run_;
  Buffer totals_;
  Buffer changed_totals_;
};

}  // namespace myxo::agents
