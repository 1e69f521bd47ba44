// The camera, the look and the speed, which follow time and leave the world alone.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "studio/checkpoints.hpp"
#include "studio/run.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

// Samples that are closer than this in time belong to one movement, which a film may show in finer frames.
constexpr double seconds_within_movement = 0.25;
// A pace is logged when it is out by more than this share.
constexpr double slack_of_pace = 0.1;

Value sampled(const Parameter& first, const std::vector<Sample>& samples, const Clock& clock, double step) {
  const auto next = std::ranges::upper_bound(samples, step, {}, &Sample::step);
  if (next == samples.begin()) return first.value;
  const Sample& last = *std::prev(next);
  if (next == samples.end() ||
      clock.seconds_at(next->step) - clock.seconds_at(last.step) > seconds_within_movement)
    return last.value;
  return blend(first, last.value, next->value, (step - last.step) / (next->step - last.step));
}

void replace_paces(std::vector<Pace>& paces, double step, double steps_a_second) {
  while (!paces.empty() && paces.back().step >= step) paces.pop_back();
  const double short_pace = parse_number<double>(fmt::format("{:.4g}", steps_a_second)).value();
  paces.push_back({step, std::clamp(short_pace, 0.001, 1e9)});
}

}  // namespace

void Run::set_playhead(double playhead) {
  record_view();
  place_view(playhead);
}

void Run::place_view(double playhead) {
  playhead_ = playhead;
  Parameters& parameters = simulation_->parameters();
  const Timeline& timeline = script_->timeline;
  for (const auto& [name, samples] : script_->take.view) {
    if (!is_overridden(name))
      parameters.set(name, sampled(initial_parameters_.at(name), samples, *clock_, playhead));
  }
  for (const Track& track : timeline.tracks) {
    const Parameter& parameter = parameters.at(track.name);
    if (parameter.effect == Effect::view && !is_overridden(track.name))
      parameters.set(track.name, timeline.value_at(parameter, clock_->seconds_at(playhead)));
  }
  shown_.resize(parameters.all().size());
  std::ranges::transform(parameters.all(), shown_.begin(), &Parameter::value);
}

void Run::clear_view_overrides() {
  record_view();
  for (const Parameter& first : initial_parameters_.all()) {
    if (first.effect != Effect::view) continue;
    by_hand_.erase(first.name);
    simulation_->parameters().set(first.name, first.value);
  }
  place_view(playhead_);
}

void Run::record_view() {
  const std::vector<Parameter>& table = simulation_->parameters().all();
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Parameter& parameter = table[i];
    if (parameter.effect != Effect::view || parameter.value == shown_[i]) continue;
    shown_[i] = parameter.value;
    by_hand_.insert(parameter.name);
    if (is_camera_parameter(parameter.name))
      by_hand_.insert(camera_parameters.begin(), camera_parameters.end());
    if (parameter.name == "view.speed") log_speed(parameter);
  }
  for (const std::string& name : by_hand_) {
    const Parameter& parameter = simulation_->parameters().at(name);
    if (parameter.effect == Effect::view && name != "view.speed") log_view(parameter);
  }
}

// Looking round in the past leaves the take alone. It is logged once the run makes new steps again.
void Run::log_view(const Parameter& parameter) {
  Take& take = script_->take;
  if (script_->timeline.find(parameter.name) != nullptr) return;
  const auto samples = take.view.find(parameter.name);
  const bool is_logged = samples != take.view.end();
  if (parameter.value ==
      (is_logged ? samples->second.back().value : initial_parameters_.at(parameter.name).value))
    return;
  if (!is_logged && (timeline_mode_ || playhead_ == static_cast<double>(take.first_step))) {
    initial_parameters_.set(parameter.name, parameter.value);
  } else if (playhead_ >= static_cast<double>(take.last_step)) {
    add_sample(parameter);
  }
}

void Run::log_speed(const Parameter& speed) {
  if (script_->timeline.find(speed.name) != nullptr) return;
  replace_paces(script_->take.paces, add_sample(speed),
                Clock::frames_a_second * std::get<double>(speed.value));
  wind_clock();
  // The keys ahead now fall on other steps.
  if (!script_->timeline.tracks.empty())
    checkpoints_->drop_if([&](const Checkpoint& checkpoint) { return checkpoint.step > now(); });
}

// Returns its step, which is short to write.
double Run::add_sample(const Parameter& parameter) {
  const double whole = std::floor(playhead_);
  const double step = whole == playhead_ ? whole : std::max(whole, std::floor(playhead_ * 1000) / 1000);
  std::vector<Sample>& samples = script_->take.view[parameter.name];
  while (!samples.empty() && samples.back().step >= step) samples.pop_back();
  samples.push_back({step, parameter.value});
  return step;
}

void Run::record_pace(double since, double steps_a_second) {
  // Keys that have been passed would come to lie elsewhere.
  if (!script_->timeline.empty()) return;
  std::vector<Pace>& paces = script_->take.paces;
  const bool is_steady = paces.empty() || paces.back().step < since;
  if (is_steady && std::abs((steps_a_second / clock_->pace_at(since)) - 1) < slack_of_pace) return;
  replace_paces(paces, since, steps_a_second);
  wind_clock();
}

}  // namespace myxo
