#pragma once

#include "app/window/messages.hpp"
#include "app/window/pacing.hpp"
#include "sim/simulation.hpp"

namespace myxo {

class Run;
struct Timeline;

// The running scene, and everything the user can do to it. Only opening throws. Any other refusal becomes a
// message, and either way the scene stays as it was.
class Lab {
 public:
  Lab(Device& device, const Scene& scene, Messages& messages);
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;
  ~Lab();

  Run& run() { return *run_; }
  Simulation& simulation();
  Parameters& parameters() { return simulation().parameters(); }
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
  // For work that changes the picture. Returns whether it succeeded.
  bool edit(const std::function<void()>& work);

  // These go into the take. A stroke `goes_on` from the last if the brush has not been lifted.
  bool draw(const Stroke& stroke, bool goes_on);
  void stamp(const std::string& pattern, glm::dvec2 place);
  void press(std::size_t button);

  bool is_playing() const { return playing_; }
  void set_playing(bool playing);
  // Plays as fast as the device can, until the rules halt or the user pauses.
  void hurry();
  bool is_hurrying() const { return playing_ && hurries_; }
  void step_once();
  void step_back();
  // Takes the steps of one frame, and returns how many that was. `seconds` have passed since the last.
  std::uint64_t advance(double seconds);

  // In steps: where the run is, or is on its way to. That may take many frames, in which the panels go on.
  double moment() const;
  void go_to(double moment);
  bool is_on_its_way() const { return destination_.has_value(); }
  // Whether that is taking long enough to be worth telling.
  bool is_delayed() const;
  bool holds_picture() const { return destination_ && !gives_glimpse_; }
  void stop_where_it_is() { destination_.reset(); }
  // Plays the take and the timeline from the start.
  void replay();
  void undo();

  // While the timeline is shown.
  bool is_directing() const { return directing_; }
  void set_directing(bool directing);
  void set_timeline(const Timeline& timeline);

 private:
  struct Refusal {
    std::string name;
    std::string text;
    std::string message;
  };

  // A stretch of playing whose pace is being measured.
  struct Lap {
    double since = 0;
    double speed = 0;
    double seconds = 0;
  };

  void adopt(const Scene& scene);
  void tell_warnings();
  void act(const std::function<void()>& work);
  void restart();
  void take_back_untried_changes();

  bool keeps_to_clock() const;
  std::uint64_t play_by_clock(double seconds);
  std::uint64_t play_freely(double seconds);
  std::uint64_t spend(StepBudget& budget, double steps);
  bool step(std::uint64_t count);
  void head_for(double moment);
  void catch_up();
  // Waits a while for the run to arrive. Returns whether it has.
  bool settle();

  Device& device_;
  Messages& messages_;
  std::unique_ptr<Run> run_;
  std::string scene_name_;
  std::optional<Scene> requested_scene_;
  std::optional<Refusal> refusal_;
  // The parameters of the last step or reset, if the next step will be the first with others.
  std::optional<Parameters> tried_;
  StepBudget budget_;
  StepBudget haste_{0.08};  // For a run that is on its way, which is worth a few frames.
  std::optional<double> destination_;
  double set_out_ = 0;
  double last_glimpse_ = 0;
  bool gives_glimpse_ = false;
  std::optional<Lap> lap_;
  std::uint64_t revision_ = 1;
  bool playing_ = false;
  bool hurries_ = false;
  bool directing_ = false;
};

}  // namespace myxo
