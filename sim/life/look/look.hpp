#pragma once

#include "sim/life/engine/universe.hpp"
#include "sim/life/look/tiling.h"

namespace myxo::life {

// A board that is shown over the world with its corner at (left, top), and is no part of it.
struct Overlay {
  const Board* board = nullptr;
  std::int64_t left = 0;
  std::int64_t top = 0;
};

// Paints a universe. The trails belong to the view: they fade once a frame, and never touch the cells.
class Look {
 public:
  Look(Device& device, const Parameters& parameters) : device_(device), parameters_(parameters) {}

  // `origin` is the world's cell at the canvas's (0, 0), and `ground` is on the canvas.
  void paint(const Universe& universe, const Overlay& overlay, glm::i64vec2 origin, const Region& ground,
             const Canvas& canvas);
  void start_afresh() { tiling_ = {}; }
  const std::optional<Legend>& legend() const { return legend_; }

 private:
  void count(const Overlay& counted, const Tiling& tiling, bool is_stamp);
  Shading shading_for(const Universe& universe, const Tiling& tiling) const;
  void mix_palette();

  Device& device_;
  const Parameters& parameters_;
  Kernel count_;
  Kernel shade_;
  Kernel paint_;
  Buffer counts_;
  Buffer colours_;
  Buffer palette_;
  Buffer old_memory_;
  // These are of the last frame.
  Buffer memory_;
  Tiling tiling_{};
  std::uint64_t generation_ = 0;
  std::optional<Legend> legend_;
};

}  // namespace myxo::life
