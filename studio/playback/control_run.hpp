#pragma once

#include <memory>

#include "studio/playback/checkpoints.hpp"
#include "studio/playback/script_player.hpp"

namespace myxo {

// The control of an experiment: a second world that gets the same strokes, stamps and button presses as a
// run, at the same steps, but keeps its own parameters.
class ControlRun {
 public:
  // Call `restart_with` next.
  ControlRun(const Device& device, std::unique_ptr<Simulation> simulation);

  Simulation& simulation() { return player_.simulation(); }
  std::uint64_t now() const { return player_.now(); }

  // Call this again whenever the take that is followed has lost or changed an action.
  void restart_with(const Parameters& values);
  // Learns the take's new actions, and applies those that are due. If this world is beyond `step`, it goes
  // back to that step or an earlier one.
  void follow(const Take& take, std::uint64_t step);
  void step(std::uint64_t count);

 private:
  ScriptPlayer player_;
  Checkpoints checkpoints_;
  std::size_t actions_seen_ = 0;
};

}  // namespace myxo
