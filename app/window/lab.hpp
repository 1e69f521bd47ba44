#pragma once

#include <set>

#include "app/live/handwork.hpp"
#include "app/window/messages.hpp"
#include "app/window/pacing.hpp"
#include "sim/simulation.hpp"

namespace myxo {

class Run;
struct Action;
struct RunBackup;
struct Timeline;

// Whether the action is a stamp or the first part of a stroke.
bool begins_stroke(const Action& action);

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
  // For a restored run whose model is the one in this scene's files. `reopen` then takes those files as the
  // ones that the run was opened from.
  void attach_to(const Scene& scene);
  // The present values, with the defaults that the run's files give.
  Parameters parameters_against_files();
  // It rises whenever another run takes the place of this one, even one of the same scene.
  std::uint64_t openings() const { return openings_; }

  // What has been made by hand in this run since it was opened or saved.
  Handwork& unsaved() { return unsaved_; }
  // The function is called while such work still stands, just before the scene is left or the take is
  // dropped. If it throws as the scene is left, the scene stays.
  enum class Loss : std::uint8_t { scene, take };
  void before_losing_work(std::function<void(Loss)> keep) { keep_work_ = std::move(keep); }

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
  // What last stopped a step or a button, until the run gets past it, begins again or has other rules.
  const std::optional<Error>& fault() const { return fault_; }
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
  // Takes back the last stroke or stamp or, if a take has been dropped since that, brings the take back.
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

  // A take that a reset, or acting after a rewind, has dropped.
  struct DroppedTake {
    std::shared_ptr<const RunBackup> backup;
    std::size_t actions_left = 0;  // How many of its actions the take that followed it began with.
    Handwork unsaved;
    std::uint64_t edits = 0;  // The count of edits just after it was dropped.
  };

  void adopt(const Scene& scene);
  void tell_warnings();
  // Like Messages::attempt, for work that runs the rules.
  bool attempt_rules(const std::function<void()>& work);
  void clear_fault();
  // Each of these first backs up what its work will drop from the take.
  void act(const std::function<void()>& work);
  void restart(const std::function<void()>& prepare);
  // Returns whether a backup was made.
  bool back_up(std::size_t actions_left);
  std::size_t actions_done();
  void keep_dropped_work();
  void bring_back_take();
  void take_back_untried_changes();

  bool keeps_to_clock() const;
  std::uint64_t play_by_clock(double seconds);
  std::uint64_t play_freely(double seconds);
  std::uint64_t spend(StepBudget& budget, double steps);
  bool step(std::uint64_t count);
  void undo_unfinished_step();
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
  std::optional<Error> fault_;
  std::uint64_t fault_step_ = 0;
  // These stand in for the run's own after `attach_to`, since a snapshot's scene has the take and the values
  // of the run written into it.
  std::optional<std::size_t> attached_fingerprint_;
  std::optional<Parameters> attached_parameters_;
  // The parameters of the last step or reset, if the next step will be the first with others.
  std::optional<Parameters> tried_;
  StepBudget budget_;
  StepBudget haste_{0.08};  // For a run that is on its way, which is worth a few frames.
  std::optional<double> destination_;
  double set_out_ = 0;
  double last_glimpse_ = 0;
  bool gives_glimpse_ = false;
  std::optional<Lap> lap_;
  std::vector<DroppedTake> dropped_;  // The latest last.
  std::function<void(Loss)> keep_work_ = [](Loss /*loss*/) {};
  Handwork unsaved_;
  std::uint64_t edits_ = 0;
  std::uint64_t openings_ = 0;
  std::set<std::string> warnings_told_;
  std::vector<std::string> warning_messages_;
  std::uint64_t revision_ = 1;
  bool playing_ = false;
  bool hurries_ = false;
  bool directing_ = false;
};

}  // namespace myxo
