// Whatever drops a part of the take backs it up first, and undo brings it back.

#include <algorithm>
#include <span>

#include "app/window/lab.hpp"
#include "studio/run.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

constexpr std::size_t most_dropped_takes = 8;

bool has_strokes(const Run& run, std::size_t first, std::size_t end = SIZE_MAX) {
  const std::span<const Action> actions = run.script().take.actions;
  end = std::min(end, actions.size());
  return first < end && std::ranges::any_of(actions.subspan(first, end - first), begins_stroke);
}

}  // namespace

bool begins_stroke(const Action& action) {
  const auto* drag = std::get_if<Drag>(&action.what);
  return drag != nullptr ? !drag->goes_on : std::holds_alternative<Stamping>(action.what);
}

std::size_t Lab::actions_done() {
  const std::vector<Action>& actions = run_->script().take.actions;
  return std::ranges::upper_bound(actions, simulation().steps_done(), {}, &Action::step) - actions.begin();
}

// A full disk is no reason to refuse a reset, since undo does not need the disk.
void Lab::keep_dropped_work() {
  try {
    keep_work_(Loss::take);
  } catch (const std::exception& error) {
    messages_.warn(error.what());
  }
}

bool Lab::back_up(std::size_t actions_left) {
  // After an edit of the rules, the world may hold strokes that the take no longer has.
  const bool is_world_lost = actions_left == 0 && !run_->is_replayable();
  if (actions_left == run_->script().take.actions.size() && !is_world_lost) return false;
  if (unsaved_.strokes && (is_world_lost || has_strokes(*run_, actions_left))) keep_dropped_work();
  std::shared_ptr<const RunBackup> backup;
  messages_.attempt([&] { backup = run_->back_up(); });
  if (!backup) return false;
  if (dropped_.size() == most_dropped_takes) dropped_.erase(dropped_.begin());
  dropped_.push_back({std::move(backup), actions_left, unsaved_, edits_ + 1});
  return true;
}

void Lab::act(const std::function<void()>& work) {
  const std::size_t done = actions_done();
  const bool has_future = done < run_->script().take.actions.size();
  const bool can_undo = has_future && back_up(done);
  work();
  ++edits_;
  if (!has_future) return;
  messages_.tell(fmt::format("The run goes another way from here, without what was done later.{}",
                             can_undo ? " Ctrl Z brings that back." : ""));
}

void Lab::restart(const std::function<void()>& prepare) {
  const bool has_drawing = unsaved_.strokes || has_strokes(*run_, 0);
  const bool can_undo = back_up(0);
  try {
    prepare();
    run_->reset();
  } catch (const std::exception&) {
    // The take still stands.
    if (can_undo) dropped_.pop_back();
    throw;
  }
  ++edits_;
  unsaved_.strokes = false;
  clear_fault();
  tried_.reset();
  destination_.reset();
  lap_.reset();
  if (has_drawing && can_undo)
    messages_.tell("The run has begun again without your drawing. Ctrl Z brings it back.");
}

void Lab::undo() {
  if (!settle()) return;
  const std::size_t done = actions_done();
  if (!dropped_.empty() && !has_strokes(*run_, dropped_.back().actions_left, done)) return bring_back_take();

  // Undoing a stroke after a rewind drops what came later, as any other act does.
  const bool is_backed_up =
      done < run_->script().take.actions.size() && has_strokes(*run_, 0, done) && back_up(done);
  const double present = moment();
  bool undone = false;
  if (!edit([&] { undone = run_->undo(); })) return;
  if (!undone) return messages_.tell("There is nothing to undo.");
  ++edits_;
  if (is_backed_up) dropped_.back().actions_left = run_->script().take.actions.size();
  unsaved_.strokes = has_strokes(*run_, 0) || !run_->is_replayable();
  head_for(present);
}

void Lab::bring_back_take() {
  const DroppedTake dropped = dropped_.back();
  // Sliders may have been moved and keys set since then, and they go with the take that is replaced.
  if (edits_ != dropped.edits && unsaved_.any()) keep_dropped_work();
  if (!edit([&] { run_->restore(*dropped.backup); })) return;
  dropped_.pop_back();
  unsaved_ = dropped.unsaved;
  head_for(static_cast<double>(run_->script().take.last_step));
  messages_.confirm("The earlier run is back.");
}

}  // namespace myxo
