#pragma once

#include <set>
#include <utility>

#include "sim/simulation.hpp"

namespace myxo {

class Checkpoints;
class Clock;
struct Action;
struct Checkpoint;
struct RunBackup;
struct Script;
struct Timeline;

// A Simulation with its script: the take, which logs what was done by hand, and the timeline of keys.
// Whatever steps or changes the world goes through here, so that the scene and the script always lead to the
// same bits. At any step, all that the take does at that step has been done.
class Run {
 public:
  // Reads, compiles and sets up the scene, with any take and timeline that it has. A snapshot goes on from
  // its step.
  Run(Device& device, const Scene& scene);
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run();

  Simulation& simulation() { return *simulation_; }
  const Script& script() const { return *script_; }
  // Between steps and the seconds of a film.
  const Clock& clock() const { return *clock_; }

  // Playing. A halt cuts `step` short, unless the take went on from there.
  void step(std::uint64_t count);
  bool halted() const;
  // To the end of the take, or else of the timeline. Nothing if there is neither, or they are over.
  std::optional<std::uint64_t> steps_left() const;
  // Of the film, in seconds. It is as long as the timeline, or else as the take.
  double length() const;
  std::optional<double> seconds_left() const;
  // The moment that is shown, in steps. It may lie between two, where the camera and the look still move.
  double playhead() const { return playhead_; }
  void set_playhead(double playhead);
  // Back to the first step with these values, to play the scene's script again.
  void restart_with(const Parameters& values);

  // Saving. The scene with these values, followed by this TOML, replays the run.
  const Parameters& initial_parameters() const;
  // Pictures go by their full paths, unless `name_picture` gives them others.
  using PictureNamer = std::function<std::string(const std::string& parameter, const Picture&)>;
  std::string script_toml(const PictureNamer& name_picture = {}) const;
  // False from an edit of the rules to the next reset. `text` then has no take, since the scene alone no
  // longer leads here, and `beginning` gives the present values. So it is past a script's `latest_step`.
  bool is_replayable() const;

  // Acting. These are logged, in place of whatever the take did after this step.
  void act(Action action);
  void stamp(const std::string& pattern, glm::dvec2 place);
  // Logs the changes that others have made to the parameters of the view, such as the camera.
  void record_view();
  // While directing, a change to a part of the view that has never moved holds for the whole film.
  void set_timeline_mode(bool timeline_mode) { timeline_mode_ = timeline_mode; }
  // Logs how fast the steps since this one were seen to pass.
  void record_pace(double since, double steps_a_second);
  // What has been set by hand no longer follows the script, until the view is released or the run goes back.
  bool is_overridden(const std::string& name) const { return by_hand_.contains(name); }
  void clear_view_overrides();
  // Begins a new take, with the parameters as they now stand.
  void reset();
  // Goes on with a simulation that has taken over this one's world, under edited rules.
  void replace_simulation(std::unique_ptr<Simulation> simulation);

  // Rewinding. These may leave the run at an earlier step, from which the caller steps on. To approach the
  // present step undoes one that a fault left unfinished.
  std::uint64_t earliest_step() const;
  void seek_towards(std::uint64_t step);
  // Takes the last stroke or stamp out of the take. Returns whether there was one.
  bool undo();
  void set_timeline(Timeline timeline);
  // The first step that those two have made another since this was last asked, or else UINT64_MAX.
  std::uint64_t pop_first_changed_step() { return std::exchange(parting_, UINT64_MAX); }
  // Without checkpoints, every rewind starts from the first step.
  Checkpoints& checkpoints() { return *checkpoints_; }
  void checkpoint_if_due();

  // All that is needed to bring this take back after it has been dropped. It is null if the take does not
  // lead here from the start and no checkpoint is small enough to keep.
  std::shared_ptr<const RunBackup> back_up();
  // Takes a backup from the same simulation. It may leave the run short of the take's last step.
  void restore(const RunBackup& backup);

 private:
  std::uint64_t now() const { return simulation_->steps_done(); }
  void start();
  void resume(const Scene& scene);
  void wind_clock();
  std::uint64_t next_stop() const;
  void arrive();
  // Returns whether that changed anything.
  bool follow_keys(double seconds);
  void perform(const Action& action);
  void recall_parameters(double seconds);

  void drop_future();
  void begin_take();

  void place_view(double playhead);
  void log_view(const Parameter& parameter);
  void log_speed(const Parameter& speed);
  double add_sample(const Parameter& parameter);

  void go_back_to(const Checkpoint* checkpoint);

  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Script> script_;
  std::unique_ptr<Clock> clock_;
  std::unique_ptr<Checkpoints> checkpoints_;
  Parameters initial_parameters_;
  std::vector<Value> shown_;  // The table's values when the view was last set or logged.
  std::set<std::string> by_hand_;
  std::size_t actions_done_ = 0;
  std::uint64_t parting_ = UINT64_MAX;
  double playhead_ = 0;
  bool replayable_ = true;
  bool timeline_mode_ = false;
};

}  // namespace myxo
