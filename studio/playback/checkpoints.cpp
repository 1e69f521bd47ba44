#include "studio/playback/checkpoints.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "sim/interfaces/inspector.hpp"

namespace myxo {
namespace {

constexpr std::size_t most_checkpoints = 500;
// Checkpoints are at least this many seconds of stepping apart.
constexpr double least_work = 0.1;
// Checkpoints take at most a thirtieth of the time. If one takes longer than `unnoticed_seconds`, the gap
// between them is multiplied by the ratio too.
constexpr double work_for_each_second = 30;
constexpr double unnoticed_seconds = 0.008;

}  // namespace

std::uint64_t Checkpoints::bytes() const {
  std::uint64_t sum = 0;
  for (const Checkpoint& checkpoint : all_)
    sum += checkpoint.state.bytes() +
           (checkpoint.carpet.rows() * checkpoint.carpet.columns() * sizeof(Carpet::Entry));
  return sum;
}

const Checkpoint* Checkpoints::latest(std::uint64_t step) const {
  const auto next = std::ranges::upper_bound(all_, step, {}, &Checkpoint::step);
  return next == all_.begin() ? nullptr : &*std::prev(next);
}

bool Checkpoints::would_fit() const {
  return 2 * bytes_a_byte_ * static_cast<double>(device_.allocated_memory()) < static_cast<double>(budget_);
}

double Checkpoints::expected_seconds() const {
  return seconds_a_byte_ * static_cast<double>(device_.allocated_memory());
}

bool Checkpoints::is_due() const {
  const double cost = expected_seconds();
  const double rarity = work_for_each_second * std::max(1.0, cost / unnoticed_seconds);
  return would_fit() && work_ >= std::max(least_work, cost * rarity);
}

bool Checkpoints::is_cheap() const {
  return would_fit() && expected_seconds() < least_work;
}

void Checkpoints::add(Simulation& simulation, std::size_t actions_done) {
  work_ = 0;
  const auto began = std::chrono::steady_clock::now();
  Checkpoint fresh{simulation.steps_done(), actions_done};
  MemoryWriter writer(fresh.state);
  simulation.save(writer);
  if (const Inspector* inspector = simulation.inspector()) fresh.carpet = inspector->carpet();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  const double in_use = static_cast<double>(device_.allocated_memory()) + 1;
  // The estimate may only double, since one slow save, as when a kernel is first compiled, says little about
  // the next.
  seconds_a_byte_ = std::min(taken.count() / in_use, 2 * seconds_a_byte_);
  bytes_a_byte_ = static_cast<double>(fresh.state.bytes()) / in_use;

  const std::uint64_t step = fresh.step;
  all_.insert(std::ranges::upper_bound(all_, step, {}, &Checkpoint::step), std::move(fresh));
  while (bytes() > budget_ || all_.size() > most_checkpoints) thin_out(step);
}

// Removes the checkpoint that leaves the smallest gap, relative to its distance from the present step. The
// first and the last checkpoints are removed only when no other is left.
void Checkpoints::thin_out(std::uint64_t present) {
  std::size_t least_missed = all_.size() - 1;
  double least = HUGE_VAL;
  for (std::size_t i = 1; i + 1 < all_.size(); ++i) {
    const auto gap = static_cast<double>(all_[i + 1].step - all_[i - 1].step);
    const double distance = std::abs(static_cast<double>(all_[i].step) - static_cast<double>(present));
    if (const double loss = gap / (distance + 1); loss < least) {
      least = loss;
      least_missed = i;
    }
  }
  all_.erase(all_.begin() + static_cast<std::ptrdiff_t>(least_missed));
}

void Checkpoints::restore(const Checkpoint& checkpoint, Simulation& simulation) {
  MemoryReader reader(checkpoint.state);
  simulation.restore(reader);
  if (Inspector* inspector = simulation.inspector()) inspector->restore_carpet(checkpoint.carpet);
  work_ = 0;
}

}  // namespace myxo
