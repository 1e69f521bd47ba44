#include "app/window/session/undo_history.hpp"

#include <algorithm>
#include <span>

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

void UndoHistory::act(const std::function<void()>& work) {
  const std::size_t done = actions_done();
  const bool has_future = done < scene_.run().script().take.actions.size();
  const bool can_undo = has_future && back_up(done);
  work();
  note_edit();
  if (!has_future) return;
  scene_.messages().tell(fmt::format("The run goes another way from here, without what was done later.{}",
                                     can_undo ? " Ctrl Z brings that back." : ""));
}

void UndoHistory::restart(const std::function<void()>& prepare) {
  const bool has_drawing = scene_.unsaved().strokes || has_strokes(scene_.run(), 0);
  const bool can_undo = back_up(0);
  try {
    prepare();
    scene_.run().reset();
  } catch (const std::exception&) {
    if (can_undo) dropped_.pop_back();
    throw;
  }
  note_edit();
  scene_.unsaved().strokes = false;
  playback_.note_restart();
  if (has_drawing && can_undo)
    scene_.messages().tell("The run has begun again without your drawing. Ctrl Z brings it back.");
}

void UndoHistory::undo() {
  if (!playback_.wait_for_seek()) return;
  Run& run = scene_.run();
  const std::size_t done = actions_done();
  if (!dropped_.empty() && !has_strokes(run, dropped_.back().actions_kept, done))
    return restore_dropped_take();

  // Undoing a stroke after a rewind drops what came later, as any other action does.
  const bool is_backed_up =
      done < run.script().take.actions.size() && has_strokes(run, 0, done) && back_up(done);
  const double position = playback_.position();
  bool undone = false;
  if (!playback_.change_world([&] { undone = run.undo(); })) return;
  if (!undone) return scene_.messages().tell("There is nothing to undo.");
  note_edit();
  if (is_backed_up) dropped_.back().actions_kept = run.script().take.actions.size();
  scene_.unsaved().strokes = has_strokes(run, 0) || !run.is_replayable();
  playback_.start_seek(position);
}

std::size_t UndoHistory::actions_done() const {
  const std::vector<Action>& actions = scene_.run().script().take.actions;
  return std::ranges::upper_bound(actions, scene_.simulation().steps_done(), {}, &Action::step) -
         actions.begin();
}

// Backs up the take before all but its first `actions_kept` actions are dropped. Returns whether it did.
bool UndoHistory::back_up(std::size_t actions_kept) {
  Run& run = scene_.run();
  // After an edit of the rules, the world may hold strokes that the take no longer has.
  const bool is_world_lost = actions_kept == 0 && !run.is_replayable();
  if (actions_kept == run.script().take.actions.size() && !is_world_lost) return false;
  if (scene_.unsaved().strokes && (is_world_lost || has_strokes(run, actions_kept)))
    scene_.save_before_discarding_take();
  std::shared_ptr<const RunBackup> backup;
  scene_.messages().attempt([&] { backup = run.back_up(); });
  if (!backup) return false;
  if (dropped_.size() == most_dropped_takes) dropped_.erase(dropped_.begin());
  dropped_.push_back({std::move(backup), actions_kept, scene_.unsaved(), edit_count_ + 1});
  return true;
}

void UndoHistory::restore_dropped_take() {
  const DroppedTake dropped = dropped_.back();
  // Parameters and keyframes that were changed since then are discarded with the present take.
  if (edit_count_ != dropped.edit_count && scene_.unsaved().any()) scene_.save_before_discarding_take();
  if (!playback_.change_world([&] { scene_.run().restore(*dropped.backup); })) return;
  dropped_.pop_back();
  scene_.unsaved() = dropped.unsaved;
  playback_.start_seek(static_cast<double>(scene_.run().script().take.last_step));
  scene_.messages().confirm("The earlier run is back.");
}

}  // namespace myxo
