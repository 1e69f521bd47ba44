#include "studio/playback/view_recorder.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace myxo {
namespace {

// Samples that are closer in time than this belong to one movement, and are interpolated.
constexpr double seconds_within_movement = 0.25;
// A new pace is recorded when the last one is wrong by more than this fraction.
constexpr double pace_tolerance = 0.1;

Value value_from_samples(const Parameter& first, const std::vector<Sample>& samples, const Clock& clock,
                         double step) {
  const auto next = std::ranges::upper_bound(samples, step, {}, &Sample::step);
  if (next == samples.begin()) return first.value;
  const Sample& last = *std::prev(next);
  if (next == samples.end() ||
      clock.seconds_at(next->step) - clock.seconds_at(last.step) > seconds_within_movement)
    return last.value;
  const double share = (step - last.step) / (next->step - last.step);
  // A camera that follows something across an edge that wraps goes the short way round.
  if ((first.name == "view.x" || first.name == "view.y") && first.high == 1) {
    const double way = std::get<double>(next->value) - std::get<double>(last.value);
    const double place = std::get<double>(last.value) + (share * (way - std::round(way)));
    if (std::abs(way) > 0.75) return place - std::floor(place);
  }
  return blend(first, last.value, next->value, share);
}

void replace_paces(std::vector<Pace>& paces, double step, double steps_a_second) {
  while (!paces.empty() && paces.back().step >= step) paces.pop_back();
  const double short_pace = parse_number<double>(fmt::format("{:.4g}", steps_a_second)).value();
  paces.push_back({step, std::clamp(short_pace, 0.001, 1e9)});
}

}  // namespace

void ViewRecorder::show_at(double playhead) {
  playhead_ = playhead;
  Parameters& parameters = player_.simulation().parameters();
  const Timeline& timeline = player_.script().timeline;
  for (const auto& [name, samples] : player_.take().view) {
    if (!is_overridden(name))
      parameters.set(name, value_from_samples(player_.record().initial_parameters.at(name), samples,
                                              player_.clock(), playhead));
  }
  for (const Track& track : timeline.tracks) {
    const Parameter& parameter = parameters.at(track.name);
    if (parameter.effect == Effect::view && !is_overridden(track.name))
      parameters.set(track.name, timeline.value_at(parameter, player_.clock().seconds_at(playhead)));
  }
  shown_.resize(parameters.all().size());
  std::ranges::transform(parameters.all(), shown_.begin(), &Parameter::value);
}

void ViewRecorder::return_to_script() {
  record_changes();
  for (const Parameter& first : player_.record().initial_parameters.all()) {
    if (first.effect != Effect::view) continue;
    overridden_.erase(first.name);
    player_.simulation().parameters().set(first.name, first.value);
  }
  show_at(playhead_);
}

void ViewRecorder::release(const std::string& name) {
  std::erase_if(overridden_, [&](const std::string& other) {
    return other == name || (is_camera_parameter(other) && is_camera_parameter(name));
  });
}

void ViewRecorder::record_changes() {
  const std::vector<Parameter>& table = player_.simulation().parameters().all();
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Parameter& parameter = table[i];
    if (parameter.effect != Effect::view || parameter.value == shown_[i]) continue;
    shown_[i] = parameter.value;
    overridden_.insert(parameter.name);
    for (const Parameter& other : table) {
      if (is_camera_parameter(parameter.name) && is_camera_parameter(other.name))
        overridden_.insert(other.name);
    }
    if (parameter.name == "view.speed") record_speed(parameter);
  }
  for (const std::string& name : overridden_) {
    if (name != "view.speed") record_value(player_.simulation().parameters().at(name));
  }
}

// A change of the view after a rewind does not alter the take. It is recorded once the run makes new steps.
void ViewRecorder::record_value(const Parameter& parameter) {
  Take& take = player_.take();
  if (player_.script().timeline.find(parameter.name) != nullptr) return;
  const auto samples = take.view.find(parameter.name);
  const bool is_logged = samples != take.view.end();
  if (parameter.value == (is_logged ? samples->second.back().value
                                    : player_.record().initial_parameters.at(parameter.name).value))
    return;
  if (!is_logged && (timeline_mode_ || playhead_ == static_cast<double>(take.first_step))) {
    player_.record().initial_parameters.set(parameter.name, parameter.value);
  } else if (playhead_ >= static_cast<double>(take.last_step)) {
    add_sample(parameter);
  }
}

void ViewRecorder::record_speed(const Parameter& speed) {
  if (player_.script().timeline.find(speed.name) != nullptr) return;
  replace_paces(player_.take().paces, add_sample(speed),
                Clock::frames_a_second * std::get<double>(speed.value));
  player_.rebuild_clock();
  // The keyframes ahead now fall on other steps.
  if (!player_.script().timeline.tracks.empty())
    checkpoints_.drop_if([&](const Checkpoint& checkpoint) { return checkpoint.step > player_.now(); });
}

// Returns the sample's step, which is rounded down to thousandths to keep the take's text short.
double ViewRecorder::add_sample(const Parameter& parameter) {
  const double whole = std::floor(playhead_);
  const double step = whole == playhead_ ? whole : std::max(whole, std::floor(playhead_ * 1000) / 1000);
  std::vector<Sample>& samples = player_.take().view[parameter.name];
  while (!samples.empty() && samples.back().step >= step) samples.pop_back();
  samples.push_back({step, parameter.value});
  return step;
}

void ViewRecorder::record_pace(double since, double steps_a_second) {
  // A new pace would move the keyframes that have already been played.
  if (!player_.script().timeline.empty()) return;
  std::vector<Pace>& paces = player_.take().paces;
  const bool is_steady = paces.empty() || paces.back().step < since;
  if (is_steady && std::abs((steps_a_second / player_.clock().pace_at(since)) - 1) < pace_tolerance) return;
  replace_paces(paces, since, steps_a_second);
  player_.rebuild_clock();
}

}  // namespace myxo
