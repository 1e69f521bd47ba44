#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/window/session/session.hpp"
#include "studio/playback/control_run.hpp"

namespace myxo {

// Runs a second world in step with the scene's own. It has the same seed and gets the same strokes, but its
// parameters are held at the values that they had when the comparison began.
class Comparison {
 public:
  Comparison(Device& device, Session& session) : device_(device), session_(session) {}

  bool is_open() const { return control_.has_value(); }
  // Each of the next four restarts both worlds, so that nothing but their parameters tells them apart.
  void set_open(bool open);
  void hold_present_values();
  void hold_default_values();
  void swap_sides();

  // Call this once a frame, after the scene's steps. Returns whether the held world has changed.
  bool advance();
  // Whether the last frame's time ran out before the held world had reached the same step.
  bool is_catching_up() const { return is_open() && problem_.empty() && is_catching_up_; }
  bool has_halted() { return held().halted() && held().halts_for_good(); }
  Simulation& held() { return control_->simulation(); }
  // What has stopped the held world, if anything has.
  const std::string& problem() const { return problem_; }
  // The names of the parameters in which the two worlds differ.
  std::vector<std::string> differences();

 private:
  void hold(Parameters values);
  void attempt(const std::function<void()>& work);
  void restart_held_world();

  Device& device_;
  Session& session_;
  std::optional<ControlRun> control_;
  Parameters held_values_;
  StepBudget budget_{0.08};
  std::string problem_;
  bool is_catching_up_ = false;
  const SceneSource* source_ = nullptr;  // That of the simulation of which the held one is a copy.
  std::uint64_t open_count_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t rewrite_count_ = 0;
};

}  // namespace myxo
