#include "studio/run.hpp"

#include <algorithm>
#include <chrono>

#include "sim/scene/scene_source.hpp"
#include "studio/playback/timeline_edit.hpp"
#include "studio/saving/snapshot.hpp"

namespace myxo {

Run::Run(Device& device, const Scene& scene) : player_(make_simulation(device, scene)), checkpoints_(device) {
  Parameters& parameters = simulation().parameters();
  if (!scene.has_state) {
    restart_with(parameters);
    return;
  }
  player_.resume(scene);
  view_.show_present();
  for (const std::string& name : change_settings(parameters, scene))
    act({Change{name, parameters.at(name).value}});
  record_view();
}

void Run::restart_with(const Parameters& values) {
  checkpoints_.clear();
  view_.set_overrides({});
  player_.restart_with(values);
  view_.show_present();
}

void Run::restart_as_written(const Parameters& values) {
  const RunRecord record = player_.record();
  const Parameters before = simulation().parameters();
  const ScriptPlayer::Position position = player_.position();
  player_.take() = script().file_has_take ? read_script(simulation()).take : Take{};
  try {
    restart_with(values);
  } catch (const Error&) {
    player_.replace_record(record, before, position);
    throw;
  }
}

void Run::step(std::uint64_t count) {
  record_view();
  const auto began = std::chrono::steady_clock::now();
  const auto record_progress = [&] {
    player_.take().last_step = std::max(player_.take().last_step, player_.now());
    checkpoints_.add_work(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    view_.show_present();
  };
  try {
    player_.play_until(player_.now() + std::min(count, UINT64_MAX - player_.now()));
  } catch (const Error&) {
    record_progress();
    throw;
  }
  record_progress();
}

void Run::set_playhead(double playhead) {
  record_view();
  view_.show_at(playhead);
}

std::optional<std::uint64_t> Run::steps_left() const {
  const Take& take = player_.take();
  const bool is_all_at_once =
      player_.now() == take.first_step && !take.actions.empty() && player_.script().timeline.empty();
  if (take.last_step > player_.now() || is_all_at_once) return take.last_step - player_.now();
  if (!seconds_left()) return std::nullopt;
  return std::max(whole_step(player_.clock().step_at(length())), player_.now()) - player_.now();
}

std::uint64_t Run::default_step_count(bool has_stop_condition) const {
  constexpr std::uint64_t without_an_end = 1000;
  const bool can_end = has_stop_condition || player_.simulation().can_halt();
  return steps_left().value_or(can_end ? UINT64_MAX : without_an_end);
}

double Run::length() const {
  const Timeline& timeline = script().timeline;
  if (timeline.length > 0) return timeline.length;
  return std::max(timeline.last_key(), clock().seconds_at(static_cast<double>(player_.take().last_step)));
}

std::optional<double> Run::seconds_left() const {
  const double left = length() - clock().seconds_at(view_.playhead());
  return left > 0 ? std::optional(left) : std::nullopt;
}

bool Run::is_replayable() const {
  return player_.record().leads_from_start && static_cast<double>(player_.take().last_step) <= latest_step;
}

const Parameters& Run::initial_parameters() const {
  return is_replayable() ? player_.record().initial_parameters : player_.simulation().parameters();
}

// The saved scene may extend the one that it came from. An empty take or timeline is therefore still written
// if the original had one, to override it.
std::string Run::script_toml(const PictureNamer& name_picture) const {
  Timeline timeline = script().timeline;
  Take take = is_replayable() ? player_.take() : Take{};
  const auto rename = [&](const std::string& name, Value& value) {
    if (auto* picture = std::get_if<Picture>(&value); picture != nullptr && picture->pixels && name_picture)
      *picture = {name_picture(name, *picture)};
  };
  for (Track& track : timeline.tracks) {
    for (Keyframe& key : track.keys) rename(track.name, key.value);
  }
  for (Action& action : take.actions) {
    if (auto* change = std::get_if<Change>(&action.what)) rename(change->name, change->value);
  }
  for (auto& [name, samples] : take.view) {
    for (Sample& sample : samples) rename(name, sample.value);
  }
  const std::string text = !timeline.empty() || script().file_has_timeline ? to_toml(timeline) : "";
  return !take.empty() || script().file_has_take ? text + to_toml(take) : text;
}

ViewSetting Run::view_setting(const std::string& name) {
  record_view();
  return ViewSetting::of(player_, name);
}

void Run::put_back(const ViewSetting& setting) {
  record_view();
  setting.put_back(player_);
  record_view();
}

void Run::reset() {
  Parameters& parameters = simulation().parameters();
  const Parameters before = parameters;
  for (const Track& track : script().timeline.tracks)
    parameters.set(track.name, script().timeline.value_at(parameters.at(track.name), 0));
  try {
    simulation().reset();
  } catch (const Error&) {
    parameters = before;
    throw;
  }
  player_.take() = {.first_step = player_.now()};
  player_.record().leads_from_start = true;
  begin_take_here();
}

void Run::begin_take_here() {
  checkpoints_.clear();
  view_.set_overrides({});
  player_.begin_take_here();
  view_.show_present();
}

void Run::replace_simulation(std::unique_ptr<Simulation> edited) {
  Script written = read_script(*edited);
  const bool is_carried_over =
      edited->source().kind->continues_after_edit && edited->steps_done() == player_.now();
  if (!is_carried_over) check_take(written.take, *edited);
  player_.replace_simulation(std::move(edited));
  drop_unsuitable_tracks(player_.script().timeline, simulation().parameters());
  Take& take = player_.take();
  if (!is_carried_over) {
    take = std::move(written.take);
    return restart_with(simulation().parameters());
  }
  forget_past();
}

void Run::edit_world(const std::function<void(Simulation&)>& edit) {
  edit(simulation());
  forget_past();
}

void Run::forget_past() {
  // The paces are kept, so that the keyframes stay on the same steps.
  Take& take = player_.take();
  take = {.first_step = take.first_step, .last_step = player_.now(), .paces = std::move(take.paces)};
  player_.record().leads_from_start = false;
  begin_take_here();
}

void Run::set_timeline(Timeline timeline) {
  record_view();
  const std::uint64_t first_changed = replace_timeline(player_, view_, std::move(timeline));
  checkpoints_.drop_if([&](const Checkpoint& checkpoint) { return checkpoint.step >= first_changed; });
  rewinder_.mark_changed_from(first_changed);
  if (first_changed > player_.now()) return view_.show_at(playhead());
  if (player_.record().leads_from_start || !checkpoints_.all().empty())
    return rewinder_.go_back_to(checkpoints_.latest(player_.now()));
  // There is no earlier state to go back to, so the new timeline applies from the present step.
  player_.take().actions.clear();
  begin_take_here();
  player_.catch_up();
}

}  // namespace myxo
