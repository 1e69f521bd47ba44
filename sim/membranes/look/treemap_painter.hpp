#pragma once

#include "compute/kernel_set.hpp"
#include "sim/membranes/look/colouring.hpp"
#include "sim/membranes/look/label_painter.hpp"

namespace myxo::membranes {

// Paints a system of any size as a radial treemap. See treemap_painter.cl.
class TreemapPainter {
 public:
  explicit TreemapPainter(Device& device) : device_(device) {}

  // Catches up with the current configuration, and returns whether its membrane structure has changed.
  bool follow(const Subject& subject);
  // Forgets the tree, and frees its memory.
  void forget();

  void paint(const Subject& subject, Frame frame, const Colouring& colouring, Buffer& picture);
  // The membranes that may have room for a label, each before its children.
  std::vector<SeenMembrane> membranes_seen(const Subject& subject, const Frame& frame);
  // The position of the membrane at the centre of the frame.
  std::optional<std::uint32_t> position_in(const Subject& subject, const Frame& frame);

 private:
  std::vector<Hit> hits_on_grid(const Subject& subject, const Frame& frame, int columns, int rows);
  // Reads the multisets of only those membranes that are large in the frame.
  void update_specks(const Subject& subject, const Frame& frame);

  Device& device_;
  std::optional<KernelSet> kernels_;
  std::optional<std::uint64_t> reshapes_;
  Buffer nodes_;
  Buffer positions_;
  Buffer hits_;
  std::vector<Specks> slots_;
  Buffer specks_;
};

}  // namespace myxo::membranes
