#pragma once

#include <deque>

#include "compute/slicer.hpp"
#include "sim/agents/engine/fault_log.hpp"
#include "sim/agents/engine/globals.hpp"
#include "sim/agents/look/paint_types.h"
#include "sim/agents/engine/packed_params.hpp"

namespace myxo::agents {

// One run of a model: its state on the device, and the launches that advance it.
// The size and the seed are fixed when it is made; other parameters are read at each call.
class World {
 public:
  // What outlives every run.
  struct Setup {
    Device& device;
    const Model& model;
    const Parameters& parameters;
    const std::vector<Kernel>& kernels;
    Engine engine;
    std::vector<std::string>& warnings;
  };

  // What a run with the present parameters would allocate.
  static std::vector<std::uint64_t> buffer_sizes(const Setup& setup);
  static std::uint32_t starting_count(const Parameters& parameters, const Breed& breed);

  // Empty, until the calls below fill it.
  World(const Setup& setup, Size size);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  void set_up_patches();
  // At random, or under the stroke if there is one.
  void add_agents(int breed, std::uint32_t count, const Capsule* stroke = nullptr);
  void load_agents(int breed, const HostAgents& agents);
  // Goes on from a run of the same size, whose model may differ. Parts are matched by name.
  void take_over(const World& old);
  // These are in saving.cpp. Whoever restores has read the size and the breeds' counts.
  void save(StateWriter& writer);
  void restore(StateReader& reader, const std::vector<std::uint32_t>& counts);

  void step(std::uint64_t count);
  std::uint64_t steps_done() const { return step_; }
  bool halted() const { return halted_; }
  void press(RuleId button);
  // Throws the first fault since the last call. Notes with the flags in `excused` lead to no warning.
  void check_faults(unsigned excused = 0);
  Damage damage() const;
  // Makes every later step, press and save throw this.
  void break_down(const Error& reason) { breakdown_ = reason; }

  // By place in Model::measures, those that have been worked out since the world last changed.
  using KnownMeasures = std::map<std::size_t, double>;
  // NaN if it has no value.
  double measure(std::size_t number, KnownMeasures& known);
  void draw_breed(int breed, const Buffer& palette, const ViewTransform& view, const AgentStyle& style, const Buffer& splats);
  void draw_patches(const Buffer& palette, const ViewTransform& view, bool is_smooth, const Buffer& light);

  Planes ground;
  std::deque<Population> populations;
  Globals globals;
  Tallier tallier;

 private:
  // A stream of random numbers is a phase and a round of its claims, or one of these and a breed.
  enum class Occasion : std::uint8_t { press = 250, create, set_up, gather, measure, colour };
  static unsigned stream_of(auto phase, int part) {
    return static_cast<unsigned>(phase) << 8 | static_cast<std::uint8_t>(part);
  }

  void read_parameters();
  // Whether a step would now be one diffusion and nothing else.
  bool only_diffuses() const;
  void take_step();
  // If `work` throws after it has begun to change the world, the world is left broken down.
  void change(const std::function<void()>& work);
  // A `salt` tells apart launches that share a step and a stream.
  LaunchInfo pass_for(int breed, unsigned stream, std::uint64_t salt = 0) const;

  // These are in phases.cpp.
  void run_phase(RuleId id, unsigned stream, std::uint64_t salt = 0);
  std::map<int, BreedAccess> open_phase(const std::vector<RuleId>& rules, KnownMeasures* known = nullptr);
  void close_phase(const std::map<int, BreedAccess>& access, std::uint64_t salt);
  void check_births(int breed, std::uint64_t births);
  void run(RuleId id, const LaunchInfo& pass);
  void launch(RuleId id, Range range, const LaunchInfo& pass, std::initializer_list<Argument> extras = {});
  void count_heads();
  void require_plane(Buffer& plane, std::uint8_t fill);

  Setup setup_;
  std::uint64_t seed_;
  std::uint64_t step_ = 0;
  std::uint64_t presses_ = 0;  // Since the last step.
  bool halted_ = false;
  bool has_changed_ = false;  // In the present call of `change`.
  bool has_met_fault_ = false;
  std::optional<Error> breakdown_;  // Why the run cannot go on from here.
  PackedParams params_;
  std::vector<Rates> rates_;
  std::deque<BreedView> crowds_;
  std::vector<Slicer> slicers_;  // One for each rule.
  Buffer heads_;
  Buffer bids_;
  bool bids_are_clear_ = false;
  FaultLog faults_;
};

}  // namespace myxo::agents
