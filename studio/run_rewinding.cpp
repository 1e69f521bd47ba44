// Going back: to an earlier step, or to before a change in the script.

#include <algorithm>
#include <cmath>

#include "studio/checkpoints.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

// Until this time two tracks of a parameter give the same values. Without keys it keeps its first value.
double same_until(const Track* old, const Track* fresh, const Value& first) {
  const std::vector<Keyframe> constant{{0, first}};
  const std::vector<Keyframe>& before = old != nullptr ? old->keys : constant;
  const std::vector<Keyframe>& after = fresh != nullptr ? fresh->keys : constant;
  const auto is_constant = [&](const std::vector<Keyframe>& keys) {
    return std::ranges::all_of(keys, [&](const Keyframe& key) { return key.value == before.front().value; });
  };
  if (before == after || (is_constant(before) && is_constant(after))) return HUGE_VAL;
  const auto [differs, other] = std::ranges::mismatch(before, after);
  if (differs != before.begin()) return std::prev(differs)->seconds;
  return differs->value == other->value ? std::min(differs->seconds, other->seconds) : 0;
}

bool is_change_of(const Action& action, const std::string& name) {
  const auto* change = std::get_if<Change>(&action.what);
  return change != nullptr && change->name == name;
}

}  // namespace

void Run::checkpoint_if_due() {
  if (simulation_->damage() == Damage::unfinished_step) return;
  // After an edit of the rules, the first checkpoint is as far back as the run can go.
  const bool is_needed = !replayable_ && checkpoints_->all().empty() && checkpoints_->is_cheap();
  if (is_needed || checkpoints_->is_due()) checkpoints_->take(*simulation_, actions_done_);
}

std::uint64_t Run::earliest_step() const {
  if (replayable_) return script_->take.first_step;
  return checkpoints_->all().empty() ? now() : checkpoints_->all().front().step;
}

void Run::seek_towards(std::uint64_t step) {
  step = std::max(step, earliest_step());
  const Checkpoint* nearest = checkpoints_->latest(step);
  const bool is_unfinished =
      simulation_->damage() == Damage::unfinished_step && (replayable_ || nearest != nullptr);
  if (step < now() || is_unfinished || (nearest != nullptr && nearest->step > now())) go_back_to(nearest);
}

// Null stands for the first step.
void Run::go_back_to(const Checkpoint* checkpoint) {
  record_view();
  if (checkpoint == nullptr) {
    start();
  } else {
    actions_done_ = checkpoint->actions_done;
    recall_parameters(clock_->seconds_at(static_cast<double>(checkpoint->step)));
    checkpoints_->restore(*checkpoint, *simulation_);
  }
  place_view(static_cast<double>(now()));
  arrive();
}

bool Run::undo() {
  std::vector<Action>& actions = script_->take.actions;
  std::size_t first = actions_done_;
  for (bool found = false; !found;) {
    if (first == 0) return false;
    const auto& what = actions[--first].what;
    const auto* drag = std::get_if<Drag>(&what);
    found = std::holds_alternative<Stamping>(what) || (drag != nullptr && !drag->goes_on);
  }
  const std::vector<Checkpoint>& all = checkpoints_->all();
  if (!replayable_ && (all.empty() || all.front().actions_done > first)) return false;

  drop_future();
  parting_ = std::min(parting_, actions[first].step);
  const bool is_stroke = std::holds_alternative<Drag>(actions[first].what);
  const auto rest = actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(first));
  actions.erase(
      std::remove_if(rest, actions.end(),
                     [&](const Action& it) { return is_stroke && std::holds_alternative<Drag>(it.what); }),
      actions.end());
  checkpoints_->drop_if([&](const Checkpoint& checkpoint) { return checkpoint.actions_done > first; });
  go_back_to(checkpoints_->latest(now()));
  return true;
}

void Run::set_timeline(Timeline timeline) {
  record_view();
  const Timeline old = std::exchange(script_->timeline, std::move(timeline));
  const Timeline& fresh = script_->timeline;
  Take& take = script_->take;
  const bool has_live_keys = std::ranges::any_of(fresh.tracks, [&](const Track& track) {
    return initial_parameters_.at(track.name).effect == Effect::live;
  });

  // From this step on the run is another one. Keys take the place of what the take did with a parameter.
  std::uint64_t parting = UINT64_MAX;
  const auto part_at = [&](double seconds) {
    if (!std::isinf(seconds)) parting = std::min(parting, clock_->step_before(seconds));
  };
  for (const Parameter& first : initial_parameters_.all()) {
    const Track* before = old.find(first.name);
    const Track* after = fresh.find(first.name);
    if (before == after || (before != nullptr && after != nullptr && *before == *after)) continue;
    const double agree = same_until(before, after, first.value);
    if (first.effect == Effect::live) {
      part_at(agree);
      const auto is_its = [&](const Action& action) { return is_change_of(action, first.name); };
      if (const auto change = std::ranges::find_if(take.actions, is_its); change != take.actions.end())
        parting = std::min(parting, change->step);
      std::erase_if(take.actions, is_its);
      continue;
    }
    if (first.name == "view.speed" && has_live_keys)
      part_at(before != nullptr && after != nullptr ? agree - (1 / Clock::frames_a_second) : 0);
    if (first.name == "view.speed") take.paces.clear();
    take.view.erase(first.name);
    std::erase_if(by_hand_, [&](const std::string& name) {
      return name == first.name || (is_camera_parameter(name) && is_camera_parameter(first.name));
    });
    simulation_->parameters().set(first.name, first.value);
  }
  wind_clock();
  checkpoints_->drop_if([&](const Checkpoint& checkpoint) { return checkpoint.step >= parting; });
  parting_ = std::min(parting_, parting);
  if (parting > now()) return place_view(playhead_);
  if (replayable_ || !checkpoints_->all().empty()) return go_back_to(checkpoints_->latest(now()));
  take.actions.clear();
  begin_take();
  arrive();
}

}  // namespace myxo
