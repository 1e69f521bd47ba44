#include "app/window/session/undo_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "app/window/toolkit/formatting.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

constexpr std::size_t most_edits = 200;
constexpr std::uint64_t most_history_bytes = 500'000'000;

bool has_strokes(const Run& run, std::size_t first) {
  return std::ranges::any_of(std::span(run.script().take.actions).subspan(first), begins_stroke);
}

std::size_t actions_done(Run& run) {
  const std::vector<Action>& actions = run.script().take.actions;
  return std::ranges::upper_bound(actions, run.simulation().steps_done(), {}, &Action::step) -
         actions.begin();
}

// A change of a parameter replaces the last action if that set it in the same step, so that action is kept.
OtherActions end_of_take(Run& run) {
  const std::vector<Action>& actions = run.script().take.actions;
  const bool may_be_replaced = !actions.empty() && std::holds_alternative<Change>(actions.back().what) &&
                               actions.back().step == run.simulation().steps_done();
  return may_be_replaced ? OtherActions{actions.size() - 1, {actions.back()}} : OtherActions{actions.size()};
}

// New keyframes remove what the take has for their parameter, and this then shrinks.
std::size_t size_of(const Take& take) {
  return take.actions.size() + take.view.size() + take.paces.size();
}

std::string label_for(const Action& action, const Parameters& parameters) {
  if (const auto* change = std::get_if<Change>(&action.what)) return label_of(parameters.at(change->name));
  if (const auto* press = std::get_if<Press>(&action.what)) return as_label(press->button);
  return std::holds_alternative<Drag>(action.what) ? "Stroke" : "Stamp";
}

}  // namespace

void UndoHistory::act(const std::string& label, const Work& work, bool continues,
                      const std::vector<std::string>& view) {
  Run& run = scene_.run();
  const std::vector<Action>& actions = run.script().take.actions;
  const std::size_t done = actions_done(run);
  const bool drops_actions = done < actions.size();
  const bool has_future = drops_actions || run.simulation().steps_done() < run.script().take.last_step;
  if (!has_future && (continues_drag(label) || (continues && undo_label() == label && undone_.empty())))
    return work();

  RunVersion before{end_of_take(run), view_settings(view)};
  if (has_future)
    before = {drops_actions ? back_up_before_dropping(done) : OtherTake::of(scene_, playback_.position())};
  const std::size_t count = actions.size();
  try {
    work();
  } catch (const std::exception&) {
    // A button whose rule meets a fault is in the take.
    if (actions.size() != count) add(label, std::move(before));
    throw;
  }
  add(label, std::move(before));
  if (!drops_actions) return;
  ++rewrite_count_;
  scene_.messages().tell(
      "The run goes another way from here, without what was done later. Ctrl Z brings that back.");
}

void UndoHistory::set_view(const std::string& label, const std::vector<std::string>& names,
                           const Work& work) {
  if (continues_drag(label)) return work();
  RunVersion before{.view = view_settings(names)};
  work();
  add(label, std::move(before));
}

void UndoHistory::restart(const std::string& label, const Work& prepare) {
  const bool has_drawing = scene_.unsaved().strokes || has_strokes(scene_.run(), 0);
  OtherTake before = back_up_before_dropping(0);
  const bool can_undo = before.backup != nullptr;
  prepare();
  scene_.run().reset();
  if (!continues_drag(label) || !std::holds_alternative<OtherTake>(done_.back().other.run))
    add(label, {std::move(before)});
  ++rewrite_count_;
  scene_.unsaved().strokes = false;
  playback_.note_restart();
  if (has_drawing && can_undo)
    scene_.messages().tell("The run has begun again without your drawing. Ctrl Z brings it back.");
}

void UndoHistory::set_timeline(const Timeline& timeline) {
  const std::string label = "Timeline";
  Run& run = scene_.run();
  if (timeline == run.script().timeline) return;
  ++rewrite_count_;
  if (continues_drag(label)) return run.set_timeline(timeline);
  OtherTake whole = OtherTake::of(scene_, playback_.position());
  Timeline before = run.script().timeline;
  const std::size_t size = size_of(run.script().take);
  run.set_timeline(timeline);
  add(label,
      size_of(run.script().take) < size ? RunVersion{std::move(whole)} : RunVersion{std::move(before)});
}

void UndoHistory::open(const Work& work) {
  OtherScene left = OtherScene::of(scene_, playback_.position());
  Edits* from = std::exchange(awaits_scene_, nullptr);
  work();
  ++rewrite_count_;
  const Simulation& opened = scene_.simulation();
  if (from != nullptr &&
      std::get<OtherScene>(from->back().other.run).scene.name == opened.source().scene.name)
    return arrive(*from, from == &done_ ? undone_ : done_, std::move(left));
  add("Open " + opened.title(), {std::move(left)});
  add_actions_of_take();
}

void UndoHistory::note_mouse(bool is_down) {
  is_dragging_ = is_down;
  if (!is_down) ++drag_;
}

void UndoHistory::clear() {
  done_.clear();
  undone_.clear();
  awaits_scene_ = nullptr;
  ++rewrite_count_;
  add_actions_of_take();
}

bool UndoHistory::continues_drag(const std::string& label) const {
  return is_dragging_ && undone_.empty() && undo_label() == label && done_.back().drag == drag_;
}

std::vector<ViewSetting> UndoHistory::view_settings(const std::vector<std::string>& names) const {
  std::vector<ViewSetting> settings(names.size());
  std::ranges::transform(names, settings.begin(),
                         [&](const std::string& name) { return scene_.run().view_setting(name); });
  return settings;
}

// A drawing that has not been saved also goes to the disk, since the history is not for ever.
OtherTake UndoHistory::back_up_before_dropping(std::size_t actions_kept) {
  Run& run = scene_.run();
  // After an edit of the rules, the world may hold strokes that the take no longer has.
  const bool is_world_lost = actions_kept == 0 && !run.is_replayable();
  if (scene_.unsaved().strokes && (is_world_lost || has_strokes(run, actions_kept)))
    scene_.save_before_discarding_take();
  return OtherTake::of(scene_, static_cast<double>(run.script().take.last_step));
}

void UndoHistory::add(const std::string& label, RunVersion before) {
  undone_.clear();
  awaits_scene_ = nullptr;
  done_.push_back({label, std::move(before), drag_});
  std::uint64_t bytes = 0;
  for (const Edit& edit : done_) bytes += edit.other.bytes();
  while (done_.size() > most_edits || (done_.size() > 1 && bytes > most_history_bytes)) {
    bytes -= done_.front().other.bytes();
    done_.pop_front();
  }
}

// A take that comes from a file is undone a stroke or a parameter at a time, as if it had just been made.
void UndoHistory::add_actions_of_take() {
  const std::vector<Action>& actions = scene_.run().script().take.actions;
  std::string last;
  for (std::size_t first = 0; first < actions.size(); ++first) {
    const Action& action = actions[first];
    const std::string label = label_for(action, scene_.parameters());
    if (std::exchange(last, label) != label || begins_stroke(action) ||
        std::holds_alternative<Press>(action.what))
      add(label, {OtherActions{first}});
  }
}

void UndoHistory::travel(Edits& from, Edits& to) {
  if (from.empty())
    return scene_.messages().tell(&from == &done_ ? "There is nothing to undo."
                                                  : "There is nothing to redo.");
  if (const auto* other = std::get_if<OtherScene>(&from.back().other.run)) {
    awaits_scene_ = &from;
    return request_(other->scene);
  }
  awaits_scene_ = nullptr;
  if (!from.back().other.exchange(scene_, playback_)) return;
  if (!std::holds_alternative<std::monostate>(from.back().other.run)) ++rewrite_count_;
  to.push_back(std::move(from.back()));
  from.pop_back();
  announce(to);
}

// Finishes an undo or a redo whose scene has now been opened.
void UndoHistory::arrive(Edits& from, Edits& to, OtherScene left) {
  const OtherScene other = std::get<OtherScene>(std::move(from.back().other.run));
  to.push_back({from.back().label, {std::move(left)}});
  from.pop_back();
  if (other.texts != scene_.simulation().source().kept_texts()) {
    scene_.messages().tell("This scene's files have changed since then, so it opens as they are now.");
  } else if (restore_take(other.take, scene_, playback_)) {
    return announce(to);
  }
  // The edits beyond this one belong to the run that could not be brought back.
  from.clear();
}

void UndoHistory::announce(const Edits& to) {
  scene_.messages().dismiss(announcement_);
  announcement_ = fmt::format("{}: {}", &to == &undone_ ? "Undone" : "Redone", to.back().label);
  scene_.messages().confirm(announcement_);
}

}  // namespace myxo
