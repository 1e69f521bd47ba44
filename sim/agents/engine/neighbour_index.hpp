#pragma once

#include "sim/agents/engine/population.hpp"

namespace myxo::agents {

// What a phase does with a breed.
struct BreedAccess {
  bool iterates = false;  // It loops over the agents, which must then be sorted.
  bool samples = false;  // It counts those on a patch or picks one, for which they need only be chained.
  bool claims = false;
  bool gives = false;
  bool kills = false;  // Its own agents may die too.
  bool hatches = false;
  bool sprouts = false;

  bool looks() const { return iterates || samples; }
  BreedAccess& operator|=(const BreedAccess& other);
};

// A breed as the rules of one phase see it, and what they leave for it. All of that waits for the phase's
// end.
class BreedView {
 public:
  BreedView(Device& device, Population& population, const Planes& ground,
        const std::vector<std::uint32_t>& types);

  // A breed that `acts` in the phase is seen in a copy.
  void open(const BreedAccess& access, bool acts);
  // What a kernel takes for this breed. See `BreedView` in accessors.cl.
  void add_arguments(std::vector<Argument>& arguments) const;
  const Buffer& life_events() const { return fates_; }

  // Decides the claims that `claimants` made on this breed, and starts a new contest.
  void resolve_patch_claims(const Population& claimants, int breed);

  // These end the phase, in this order. The first returns the number of births.
  std::uint64_t count_changes();
  std::uint32_t deaths() const { return deaths_; }
  void give_birth(LaunchInfo pass);
  void bury_dead();

 private:
  // See `count_life_events` in births.cl.
  struct Totals {
    std::uint64_t births = 0;
    std::uint32_t deaths = 0;
    std::uint32_t listed = 0;
  };

  void make_bins();
  void sort_into_bins();
  void clear(Buffer& buffer, std::uint64_t words);
  // With the length of the list's longest part.
  Totals take_totals();

  Device& device_;
  Population& population_;
  const Planes& planes_;
  Buffer kinds_;
  Scan scan_;
  KernelSet kernels_;

  BreedAccess dealings_;
  bool acts_ = false;
  Bins bins_{};
  std::uint64_t hatched_ = 0;
  std::uint64_t sprouted_ = 0;
  std::uint32_t deaths_ = 0;
  std::size_t list_length_ = 0;
  std::uint32_t id_runs_ = 0;  // See PARENTS in births.cl.
  std::uint32_t run_shift_ = 0;

  Buffer starts_;  // See bins.cl.
  Buffer parts_;
  Buffer fates_;
  Buffer bids_;
  Buffer gifts_;
  Buffer sprouts_;
  Buffer births_;
  Buffer totals_;
  Buffer fated_totals_;
  Buffer is_crowded_;
  Buffer scratch_;
  Buffer more_scratch_;
};

}  // namespace myxo::agents
