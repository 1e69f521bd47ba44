#pragma once

#include "sim/agents/lens.h"
#include "sim/agents/model.hpp"
#include "sim/agents/population.hpp"

namespace myxo {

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
  };

  // What a run with the present parameters would allocate.
  static std::vector<std::uint64_t> buffer_sizes(const Setup& setup);
  static std::uint32_t starting_count(const Parameters& parameters, const Breed& breed);

  // Empty, until the calls below fill it.
  World(const Setup& setup, Size size);

  void set_up_patches();
  // At random, or under the stroke if there is one.
  void add_agents(int breed, std::uint32_t count, const Capsule* stroke = nullptr);

  void step(std::uint64_t count);
  std::uint64_t steps_done() const { return step_; }
  // Throws the first fault since the last call.
  void check_faults();

  double measure(RuleId rule, Tallier& tallier);
  void draw_breed(int breed, const Buffer& palette, const Lens& lens, const Ink& ink, const Buffer& splats);

  Ground ground;
  std::vector<Population> populations;

 private:
  void read_parameters();
  void run_phase(RuleId id, unsigned stream);
  void run(RuleId id, const Pass& pass);
  Pass pass_for(int breed, unsigned stream) const;
  void prepare(const Rule& rule);
  void require_plane(Buffer& plane, std::uint8_t fill);
  void launch(RuleId id, const Range& range, const Pass& pass, const auto&... extras);

  Setup setup_;
  std::uint64_t seed_;
  std::uint64_t step_ = 0;
  std::vector<std::uint32_t> params_;
  std::vector<Rates> rates_;
  Buffer heads_;
  Buffer bids_;
  Buffer fault_;
};

}  // namespace myxo
