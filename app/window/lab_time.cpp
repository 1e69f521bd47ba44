// How the lab moves through its run: playing, stepping, rewinding, and following an edit of the timeline.

#include <algorithm>
#include <cmath>

#include "app/window/lab.hpp"
#include "studio/checkpoints.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

// A frame that took longer, as after a dialog, counts as this long.
constexpr double longest_frame = 0.25;
// A pace is the mean over this long.
constexpr double seconds_of_a_pace = 1;
// A short way back is taken unseen, so that the picture does not flick to a checkpoint and on. A long one is
// seldom painted, which leaves the time to the steps.
constexpr double seconds_between_glimpses = 0.5;
// What is done to the world waits this long for a rewind to arrive.
constexpr double seconds_of_patience = 1;
// Life's very last generations round to 2^64, which no count of steps can hold.
constexpr double last_moment = 0x1p64 - 2048;

}  // namespace

void Lab::set_playing(bool playing) {
  // With the timeline in sight, playing shows the film.
  if (playing && directing_) run_->clear_view_overrides();
  playing_ = playing;
  hurries_ = false;
}

void Lab::hurry() {
  if (simulation().can_halt()) playing_ = hurries_ = true;
}

void Lab::step_once() {
  playing_ = false;
  if (destination_) return go_to(std::floor(*destination_) + 1);
  lap_.reset();
  step(1);
  undo_unfinished_step();
}

void Lab::step_back() {
  go_to(std::floor(moment()) - 1);
}

std::uint64_t Lab::advance(double seconds) {
  seconds = std::min(seconds, longest_frame);
  run_->record_view();
  std::uint64_t steps = 0;
  if (destination_) {
    gives_glimpse_ = now() >= std::max(set_out_, last_glimpse_) + seconds_between_glimpses;
    catch_up();
    if (gives_glimpse_) last_glimpse_ = now();
  } else if (playing_) {
    steps = keeps_to_clock() ? play_by_clock(seconds) : play_freely(seconds);
    undo_unfinished_step();
  }
  // A rewind can do without checkpoints, so after one has failed no more are tried.
  if (!messages_.attempt([&] { run_->checkpoint_if_due(); })) run_->checkpoints().allow(0);
  tell_warnings();
  return steps;
}

// A timeline, and a take that is played again, pass as their film would.
bool Lab::keeps_to_clock() const {
  const Script& script = run_->script();
  const bool is_previewed =
      run_->is_overridden("view.speed") && script.timeline.find("view.speed") != nullptr;
  return !hurries_ && !is_previewed &&
         (!script.timeline.empty() || run_->playhead() < static_cast<double>(script.take.last_step));
}

std::uint64_t Lab::play_by_clock(double seconds) {
  lap_.reset();
  const Clock& clock = run_->clock();
  const double before = clock.seconds_at(run_->playhead());
  const double length = run_->script().timeline.length;
  const bool ends = directing_ && before < length && before + seconds >= length;
  const double goal = clock.step_at(ends ? length : before + seconds);
  const std::uint64_t steps =
      spend(budget_, std::floor(goal) - static_cast<double>(simulation().steps_done()));
  if (std::floor(goal) != static_cast<double>(simulation().steps_done())) return steps;
  run_->set_playhead(goal);
  if (ends) set_playing(false);
  return steps;
}

std::uint64_t Lab::play_freely(double seconds) {
  const Parameter& setting = parameters().at("view.speed");
  const double speed = hurries_ ? setting.high : std::get<double>(setting.value);
  const bool is_new = run_->playhead() >= static_cast<double>(run_->script().take.last_step);
  if (!lap_ || lap_->speed != speed || !is_new) lap_ = {run_->playhead(), speed};
  const std::uint64_t steps = spend(budget_, speed);
  if (!playing_) return steps;
  run_->set_playhead(
      std::max(run_->playhead(), static_cast<double>(simulation().steps_done()) + budget_.owed()));

  lap_->seconds += seconds;
  if (lap_->seconds >= seconds_of_a_pace) {
    run_->record_pace(lap_->since, (run_->playhead() - lap_->since) / lap_->seconds);
    lap_.reset();
  }
  return steps;
}

std::uint64_t Lab::spend(StepBudget& budget, double steps) {
  return budget.spend(std::max(steps, 0.0), [&](std::uint64_t count) -> std::optional<double> {
    const double start = now();
    if (step(count)) return now() - start;
    playing_ = false;
    destination_.reset();
    return std::nullopt;
  });
}

// Returns whether the run may go on.
bool Lab::step(std::uint64_t count) {
  ++revision_;
  const bool stepped = attempt_rules([&] { run_->step(count); });
  // Undoing an unfinished step goes through the steps before it, which shows nothing about the fault.
  if (stepped && simulation().steps_done() > fault_step_) clear_fault();
  if (!stepped) take_back_untried_changes();
  tried_.reset();
  const bool halted = stepped && run_->halted();
  if (halted) {
    messages_.tell(fmt::format("The rules halted the run at step {}.{}", simulation().steps_done(),
                               simulation().halts_for_good() ? "" : " Play goes on from there."));
  }
  return stepped && !halted;
}

bool Lab::attempt_rules(const std::function<void()>& work) {
  return messages_.attempt([&] {
    try {
      work();
    } catch (const Error& error) {
      clear_fault();
      fault_ = error;
      fault_step_ = simulation().steps_done();
      throw;
    }
  });
}

void Lab::clear_fault() {
  if (fault_) messages_.dismiss(fault_->what());
  fault_.reset();
}

// A rewind that meets the fault on its own way does not call this, so it cannot go round in a circle.
void Lab::undo_unfinished_step() {
  if (simulation().damage() == Damage::unfinished_step)
    head_for(static_cast<double>(simulation().steps_done()));
}

double Lab::moment() const {
  return destination_.value_or(run_->playhead());
}

bool Lab::is_delayed() const {
  return destination_ && now() >= set_out_ + seconds_between_glimpses;
}

void Lab::go_to(double moment) {
  set_playing(false);
  head_for(moment);
}

void Lab::replay() {
  go_to(0);
  run_->clear_view_overrides();
  set_playing(true);
}

void Lab::set_timeline(const Timeline& timeline) {
  set_playing(false);
  const double seconds = run_->clock().seconds_at(moment());
  if (!edit([&] { run_->set_timeline(timeline); })) return;
  unsaved_.keys = true;
  ++edits_;
  head_for(run_->clock().step_at(seconds));
}

void Lab::set_directing(bool directing) {
  run_->record_view();
  directing_ = directing;
  run_->set_timeline_mode(directing);
}

void Lab::head_for(double moment) {
  tried_.reset();
  lap_.reset();
  if (!destination_) set_out_ = now();
  destination_ = std::min(std::max(moment, static_cast<double>(run_->earliest_step())), last_moment);
  if (!edit([&] { run_->seek_towards(static_cast<std::uint64_t>(*destination_)); })) destination_.reset();
}

void Lab::catch_up() {
  const double whole = std::floor(destination_.value());
  spend(haste_, whole - static_cast<double>(simulation().steps_done()));
  if (!destination_ || static_cast<double>(simulation().steps_done()) < whole) return;
  run_->set_playhead(*destination_);
  destination_.reset();
  ++revision_;
}

bool Lab::settle() {
  for (const double began = now(); destination_ && now() - began < seconds_of_patience;) catch_up();
  if (destination_) {
    messages_.tell(fmt::format("The run is still on its way to step {:.0f}. Esc stops it where it is.",
                               std::floor(*destination_)));
  }
  return !destination_;
}

}  // namespace myxo
