#pragma once

#include "sim/life/engine/board.hpp"

namespace myxo::life {

// Compiles a rule, and launches its kernels.
class Stepper {
 public:
  // The result suits any board with the same edges as `board` and, if its sides are dead, the same width.
  Stepper(Device& device, const Rule& rule, const Board& board, Engine engine);

  // Queues `count` generations, starting at `generation`. `spare` must be as large as the board's cells.
  void step(Board& board, Buffer& spare, std::uint64_t generation, std::uint64_t count) const;

 private:
  void launch_tuned(const Board& board, Buffer& next) const;

  Device* device_;
  Kernel join_ends_;
  Kernel step_;
  Kernel tuned_;
  int tuned_generations_ = 0;  // The generations in a tuned launch, or 0 if there is no tuned kernel.
  bool alternates_ = false;    // Whether odd generations have a circuit of their own.
};

// The source that a Stepper compiles for a graphics card.
Source tuned_source(const Rule& rule, Edges edges, int width);

}  // namespace myxo::life
