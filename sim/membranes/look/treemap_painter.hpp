#pragma once

#include "compute/kernel_set.hpp"
#include "sim/membranes/look/colouring.hpp"

namespace myxo::membranes {

// Paints a colony of any size. See map.cl.
class Map {
 public:
  explicit Map(Device& device) : device_(device) {}

  // Takes up the colony as it now stands. Returns whether its shape has changed.
  bool follow(const Sitting& sitting);
  // Also gives back its memory.
  void forget();

  void paint(const Sitting& sitting, Shot shot, const Dyes& dyes, Buffer& picture);
  // Of the membrane at the middle of the shot.
  std::optional<std::uint32_t> position_in(const Shot& shot);

 private:
  std::vector<Sighting> sight(const Shot& shot, int columns, int rows);
  // Only the membranes that are large in the frame are read.
  void take_specks(const Sitting& sitting, const Shot& shot);

  Device& device_;
  std::optional<KernelSet> kernels_;
  std::optional<std::uint64_t> reshapes_;
  Buffer stops_;
  Buffer positions_;
  Buffer sightings_;
  std::vector<Specks> slots_;
  Buffer specks_;
};

}  // namespace myxo::membranes
