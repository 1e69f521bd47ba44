#pragma once

#include "sim/interfaces/carpet.hpp"
#include "sim/simulation.hpp"
#include "sim/state.hpp"

namespace myxo {

struct Checkpoint {
  std::uint64_t step = 0;
  std::size_t actions_done = 0;
  SavedState state;
  Carpet carpet{0};  // Empty unless the world has an Inspector.
};

// Saved states of one run, in host memory, to rewind to. The longer a checkpoint takes to make, the more
// rarely one is due. When they exceed their budget, those far from the present step are thinned out.
class Checkpoints {
 public:
  explicit Checkpoints(const Device& device) : device_(device) {}

  // Sets the budget, which is 0 at first.
  void allow(std::uint64_t bytes) { budget_ = bytes; }
  std::uint64_t bytes() const;
  const std::vector<Checkpoint>& all() const { return all_; }
  // Returns the last checkpoint at or before the step, or null.
  const Checkpoint* latest(std::uint64_t step) const;

  // Adds to the time that replaying from the last checkpoint would take.
  void add_work(double seconds) { work_ += seconds; }
  bool is_due() const;
  // Whether making a checkpoint is quick enough to go unnoticed.
  bool is_cheap() const;
  void add(Simulation& simulation, std::size_t actions_done);
  void restore(const Checkpoint& checkpoint, Simulation& simulation);
  void drop_if(const std::function<bool(const Checkpoint&)>& is_stale) { std::erase_if(all_, is_stale); }
  void clear() { all_.clear(); }

 private:
  bool would_fit() const;
  double expected_seconds() const;
  void thin_out(std::uint64_t present);

  const Device& device_;
  std::vector<Checkpoint> all_;  // In the order of their steps.
  std::uint64_t budget_ = 0;
  double work_ = 0;
  // A checkpoint's cost for each byte in use on the device. These are guesses until one has been made.
  double seconds_a_byte_ = 2e-10;
  double bytes_a_byte_ = 0.25;
};

}  // namespace myxo
