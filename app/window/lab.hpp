#pragma once

#include "app/window/messages.hpp"
#include "app/window/pacing.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// The running scene, and everything the user can do to it. Only opening throws. Any other refusal becomes a
// message, and either way the scene stays as it was.
class Lab {
 public:
  Lab(Device& device, const Scene& scene, Messages& messages);

  Simulation& simulation() { return *simulation_; }
  Parameters& parameters() { return simulation_->parameters(); }
  Messages& messages() { return messages_; }
  const std::string& scene_name() const { return scene_name_; }
  // It rises whenever the world or a parameter changes, so an equal number means an equal picture.
  std::uint64_t revision() const { return revision_; }

  // Opening can take seconds, so it waits for the next frame while the window says what is coming.
  void request_scene(Scene scene) { requested_scene_ = std::move(scene); }
  const std::optional<Scene>& requested_scene() const { return requested_scene_; }
  Scene take_requested_scene();
  void open(const Scene& scene);
  // For a scene whose files have changed. The world and the parameters' values go on.
  void reopen(const Scene& scene);

  // Takes the text that `--set` would, and restarts the run if the parameter, or another that it sets,
  // needs that.
  void set(const std::string& name, const std::string& text);
  // What `set` last refused for this parameter, for as long as the message about it is shown.
  std::optional<std::string> refused_text(const std::string& name) const;
  void reset();
  void new_seed();
  // For a brush or a stamp. Returns whether it succeeded.
  bool edit(const std::function<void()>& work);

  void press(std::size_t button);

  bool is_playing() const { return playing_; }
  void set_playing(bool playing);
  // Plays as fast as the device can, until the rules halt or the user pauses.
  void hurry();
  bool is_hurrying() const { return playing_ && hurries_; }
  void step_once();
  void step_back();
  // Takes the steps of one frame, and returns how many that was.
  std::uint64_t advance();

 private:
  struct Refusal {
    std::string name;
    std::string text;
    std::string message;
  };

  void adopt(std::unique_ptr<Simulation> simulation, const Scene& scene);
  void tell_warnings();
  bool step(std::uint64_t count);
  void take_back_untried_changes();

  Device& device_;
  Messages& messages_;
  std::unique_ptr<Simulation> simulation_;
  std::string scene_name_;
  std::optional<Scene> requested_scene_;
  std::optional<Refusal> refusal_;
  // The parameters of the last step or reset, if the next step will be the first with others.
  std::optional<Parameters> tried_;
  StepBudget budget_;
  std::uint64_t revision_ = 1;
  bool playing_ = false;
  bool hurries_ = false;
};

}  // namespace myxo
