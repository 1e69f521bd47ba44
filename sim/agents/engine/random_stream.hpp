#pragma once

#include <cstdint>

namespace myxo::agents {

// What a launch outside the phases of a step is for. Phases are numbered from 0, and these follow them.
enum class Purpose : std::uint8_t { press = 250, create, set_up, place, measure, colour };

// Keeps the random numbers of a launch apart from those of every other launch in the same step.
// These numbers decide results, so they must never change.
struct RandomStream {
  unsigned number = 0;
  std::uint64_t salt =
      0;  // Tells apart launches that share a step and a number, such as two presses of a button.

  static RandomStream of_phase(std::size_t phase) { return {static_cast<unsigned>(phase) << 8}; }
  static RandomStream of(Purpose purpose, int breed, std::uint64_t salt = 0) {
    return {static_cast<unsigned>(purpose) << 8 | static_cast<std::uint8_t>(breed), salt};
  }
  // For the rule that settles a phase's claims. Rounds count from 1.
  RandomStream in_round(int round) const { return {number + round, salt}; }
};

}  // namespace myxo::agents
