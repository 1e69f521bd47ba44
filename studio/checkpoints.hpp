#pragma once

#include "sim/interfaces/carpet.hpp"
#include "sim/simulation.hpp"
#include "sim/state.hpp"

namespace myxo {

struct Checkpoint {
  std::uint64_t step = 0;
  std::size_t actions_done = 0;
  SavedState state;
  Carpet carpet{0};  // Of a P system.
};

// States of one run to go back to, in the computer's own memory. The dearer one is to take, the more rarely
// that is done, and when they outgrow their budget those far from the present are thinned out.
class Checkpoints {
 public:
  explicit Checkpoints(const Device& device) : device_(device) {}

  // The budget is 0 at first.
  void allow(std::uint64_t bytes) { budget_ = bytes; }
  std::uint64_t bytes() const;
  const std::vector<Checkpoint>& all() const { return all_; }
  // The last at or before the step, or null.
  const Checkpoint* latest(std::uint64_t step) const;

  // Counts the time that it would take to come here again from the last checkpoint.
  void add_work(double seconds) { work_ += seconds; }
  bool is_due() const;
  // Whether one would pass unnoticed.
  bool is_cheap() const;
  void take(Simulation& simulation, std::size_t actions_done);
  void restore(const Checkpoint& checkpoint, Simulation& simulation);
  void drop_if(const std::function<bool(const Checkpoint&)>& is_void) { std::erase_if(all_, is_void); }
  void clear() { all_.clear(); }

 private:
  bool would_fit() const;
  double expected_seconds() const;
  void thin_out(std::uint64_t present);

  const Device& device_;
  std::vector<Checkpoint> all_;  // In the order of their steps.
  std::uint64_t budget_ = 0;
  double work_ = 0;
  // What one takes for each byte in use on the device. These are guesses until one has been taken.
  double seconds_a_byte_ = 2e-10;
  double bytes_a_byte_ = 0.25;
};

}  // namespace myxo
