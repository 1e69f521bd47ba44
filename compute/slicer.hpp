#pragma once

#include <functional>
#include <optional>

#include "compute/kernel.hpp"

namespace myxo {

// A card that also drives a display is reset if one launch takes too long: 0.64 s on Intel's. This cuts work
// whose cost nobody knows beforehand into launches of about 50 ms, going by how long the last one took.
class Slicer {
 public:
  using Launch = std::function<Event(std::uint32_t first, std::uint32_t count, bool timed)>;

  // Work of up to `least_items` items always goes in one launch.
  explicit Slicer(std::uint64_t least_items) : least_(least_items), size_(least_items) {}

  // Calls `launch` for consecutive ranges of rows, in order. Each row has `width` items.
  void run(std::uint32_t rows, std::uint64_t width, const Launch& launch);
  // Forgets the timings. Call it when the cost of an item may have changed sharply.
  void start_afresh();

 private:
  void learn();

  std::uint64_t least_;
  std::uint64_t size_;  // The number of items in a slice.
  std::optional<Event> last_;
  std::uint64_t last_items_ = 0;
  unsigned untimed_ = 0;
};

}  // namespace myxo
