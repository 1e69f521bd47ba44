#pragma once

#include "sim/life/engine/board.hpp"

namespace myxo::life {

// A rule's kernels.
class Stepper {
 public:
  // For boards with these edges and, between dead ones, this width.
  Stepper(Device& device, const Rule& rule, const Board& board, Engine engine);

  // Queues `count` generations from `generation`. `spare` is as large as the board's cells.
  void step(Board& board, Buffer& spare, std::uint64_t generation, std::uint64_t count) const;

 private:
  void leap(const Board& board, Buffer& next) const;

  Device* device_;
  Kernel join_ends_;
  Kernel step_;
  Kernel leap_;
  int leap_length_ = 0;      // The generations that the tuned kernel takes, or 0 without it.
  bool alternates_ = false;  // Odd generations have a circuit of their own.
};

// What Stepper compiles for CUDA.
Source tuned_source(const Rule& rule, Edges edges, int width);

}  // namespace myxo::life
