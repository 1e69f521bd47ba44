#pragma once

#include "compute/kernel_set.hpp"
#include "compute/scan.hpp"
#include "sim/agents/model/kernel_types.h"
#include "sim/fields/planes.hpp"

namespace myxo::agents {

constexpr std::uint32_t most_agents = 2'000'000'000;

// A breed's agents in host memory.
struct HostAgents {
  std::vector<Body> bodies;
  std::vector<std::uint32_t> state;  // Each agent's words, one agent after another.

  // Places in `bodies`, from the lowest id to the highest.
  std::vector<std::size_t> order_of_ids() const;
};

// What kernels take as FREE_IDS.
struct FreeIds {
  Buffer taken;
  Buffer free_before;
  std::uint32_t length = 0;
};

// The agents of one breed. They are stored in no particular order, and keep their ids when it changes.
class Population {
 public:
  // New agents start with `initial_words`.
  Population(Device& device, const Planes& ground, const std::vector<std::uint32_t>& initial_words);

  static std::vector<std::uint64_t> buffer_sizes(std::uint64_t count, std::size_t words, Size world);

  std::uint32_t count() const { return count_; }
  std::uint32_t words() const { return words_; }
  // Every id is below this.
  std::uint32_t id_limit() const { return id_limit_; }
  // The elements of a plane, for work that needs a prefix sum over one. It refuses too large a world.
  std::uint32_t patches() const;

  // Counts `more` agents in, for a kernel to fill in with the ids returned.
  const FreeIds& grow(std::uint64_t more);
  // A bit for each id, unless some lie far beyond the count. Whoever removes agents clears theirs, and then
  // calls `shrink`.
  const Buffer& taken_ids();
  // The length of that buffer, which is only right after a call of `taken_ids`.
  std::uint32_t taken_words() const { return free_ids_.taken.size() / sizeof(std::uint32_t); }
  void shrink(std::uint32_t count);
  // Adds `pass.count` agents at random, stored from `pass.first`, which must be the present count. Where
  // nearly all is wall, some may be left inside one.
  void create(const LaunchInfo& pass);
  // Moves those to random open patches. Returns false if there is none.
  bool leave_walls(const LaunchInfo& pass);
  // Moves such agents to open patches where `heads` is 0, one to each. Returns how many there are of those.
  std::uint32_t set_apart(const LaunchInfo& pass, const Buffer& head_counts);
  void gather_in(const Capsule& stroke, const LaunchInfo& pass);
  void erase(const Capsule& stroke);

  // Sorts by tile when steps, births and deaths have left the agents in enough disorder.
  void keep_tidy();
  // Call when the spare buffers hold the agents in a better order.
  void take_sorted();

  void count_heads(const Buffer& head_counts);
  void resolve_patch_claims(const Buffer& bids);
  std::uint64_t hash(Tallier& tallier);

  HostAgents read() const;
  void replace(const HostAgents& agents);
  // Whoever fills the buffers makes room first, and then says what they hold.
  void reserve(std::uint64_t count);
  void adopt(std::uint32_t count, std::uint32_t id_limit);
  // `sources` gives for each word of the state the word of `other` that it comes from, or -1.
  void copy_from(const Population& other, const std::vector<int>& sources);

  Buffer bodies;
  Buffer state;
  Buffer spare_bodies;
  Buffer spare_state;
  Buffer claims;
  Buffer initial_state;
  bool is_in_bins = false;                  // Whoever moves the agents clears this.
  std::optional<std::uint32_t> watched_id;  // It is cleared before a newcomer can take a dead agent's.

 private:
  std::uint32_t sort_without(const Capsule& eraser);

  Device& device_;
  const Planes& planes_;
  std::uint32_t words_;
  std::uint32_t count_ = 0;
  std::uint32_t id_limit_ = 0;
  double disorder_ = 1;  // At 1 they are sorted again.
  FreeIds free_ids_;
  std::uint32_t marked_ = 0;  // The agents stored before this have their ids in `free_ids_.taken`.
  Buffer tiles_;
  Buffer any_in_wall_;
  Scan scan_;
  KernelSet kernels_;
};

// Every kernel that works on a breed whatever its rules.
Program population_program(Device& device);

}  // namespace myxo::agents
