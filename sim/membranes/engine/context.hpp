#pragma once

#include "compute/kernel_set.hpp"
#include "sim/membranes/engine/memory_budget.hpp"
#include "sim/membranes/engine/records.h"

namespace myxo::membranes {

struct EngineOptions {
  std::uint64_t memory = UINT64_MAX;  // The most bytes that the engine may use, if the device has them.
  bool plain = false;                 // Whether every count takes 64 bits, which rules out all short cuts.
};

// The device, the compiled kernels and the memory budget, which all parts of the engine share.
class Context {
 public:
  Context(Device& device, const EngineOptions& options);

  Device& device() { return device_; }
  MemoryBudget& budget() { return budget_; }
  bool is_plain() const { return is_plain_; }

  // Makes the buffer at least this large, and fills it with zeros.
  void clear(Buffer& buffer, std::size_t bytes);
  // A buffer of zeros for a result that is read at once. The next call reuses it.
  Buffer& scratch(std::size_t bytes);

  // Chooses a tiling with just enough work items to fill the device. The caller sets `tiles` and `bound`.
  Tiling tiling_for(std::uint64_t things) const;

  template <class... Values>
  void launch(const std::string& name, std::size_t items, const Values&... values) {
    kernels_[name].launch(Range::line(items), values...);
  }
  template <class... Values>
  void launch_tiles(const std::string& name, const Tiling& tiling, const Values&... values) {
    launch(name, std::size_t{tiling.tiles} * tiling.lanes, tiling, values...);
  }
  template <class... Values>
  void launch_positions(const std::string& name, std::uint32_t positions, const Values&... values) {
    Tiling tiling = tiling_for(positions);
    tiling.tiles = ((positions - 1) / (tiling.lanes * tiling.each)) + 1;
    tiling.bound = positions;
    launch_tiles(name, tiling, values...);
  }

 private:
  Device& device_;
  MemoryBudget budget_;
  bool is_plain_;
  KernelSet kernels_;
  Buffer scratch_;
};

}  // namespace myxo::membranes
