#pragma once

#include "app/window/messages.hpp"
#include "app/window/pacing.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// The running scene, and everything the user can do to it. Only the constructor throws: later, a refusal
// becomes a message and the scene stays as it was.
class Lab {
 public:
  Lab(Device& device, const Scene& scene, Messages& messages);

  Simulation& simulation() { return *simulation_; }
  Parameters& parameters() { return simulation_->parameters(); }
  const std::string& scene_name() const { return scene_name_; }
  // It rises whenever the world or a parameter changes, so an equal number means an equal picture.
  std::uint64_t revision() const { return revision_; }

  // Opening can take seconds, so it waits for `open_requested` while the window says what is coming.
  void request_scene(const std::string& name) { requested_scene_ = name; }
  const std::optional<std::string>& requested_scene() const { return requested_scene_; }
  void open_requested();

  // Takes the text that `--set` would, and restarts the run if the parameter needs that.
  void set(const std::string& name, const std::string& text);
  void reset();
  void new_seed();
  bool draw(const Stroke& stroke);

  bool is_playing() const { return playing_; }
  void set_playing(bool playing) { playing_ = playing; }
  void step_once();
  // Takes the steps of one frame, and returns how many that was.
  std::uint64_t advance();

 private:
  bool step(std::uint64_t count);

  Device& device_;
  Messages& messages_;
  std::unique_ptr<Simulation> simulation_;
  std::string scene_name_;
  std::optional<std::string> requested_scene_;
  StepBudget budget_;
  std::uint64_t revision_ = 1;
  bool playing_ = false;
};

}  // namespace myxo
