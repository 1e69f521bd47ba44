#include "app/window/session/plots.hpp"

#include <algorithm>
#include <utility>

#include "app/window/toolkit/output_names.hpp"

namespace myxo {

void Plots::update(WakeTimer& wake_timer) {
  const bool is_wanted = std::exchange(is_wanted_, false) || is_open_;
  const std::set<std::string> histograms = std::exchange(wanted_histograms_, {});
  const auto is_sampled = [&](const std::string& name) { return histograms_.contains(name); };
  if (revision_ == scene_.revision() && std::ranges::all_of(histograms, is_sampled)) return;
  history_.forget_from(scene_.run().pop_first_changed_step());
  // A rewind starts from a checkpoint, and the samples from there to its target are still valid.
  const std::uint64_t step = scene_.simulation().steps_done();
  const std::uint64_t goal = playback_.is_seeking() ? static_cast<std::uint64_t>(playback_.position()) : step;
  const std::uint64_t before = std::exchange(last_step_, goal);
  if (goal < before || !is_wanted) history_.forget_from(goal);
  // A restart, a rewind and a single step are always sampled, whatever that costs.
  if (goal < before || (goal > before && !playback_.is_playing())) throttle_.allow_now();
  if (!is_wanted || is_repeating_sampled_steps() || !throttle_.allows(wake_timer)) return;

  revision_ = scene_.revision();
  scene_.messages().attempt([&] { take_sample(histograms); });
  throttle_.finish();
  wake_timer.wake_at(now());
}

bool Plots::is_repeating_sampled_steps() {
  return playback_.is_seeking() && !history_.empty() &&
         scene_.simulation().steps_done() <= history_.steps().back();
}

const Histogram* Plots::request_histogram(const std::string& name) {
  const Statistics* statistics = scene_.simulation().statistics();
  if (statistics == nullptr || std::ranges::count(statistics->histogram_names(), name) == 0) return nullptr;
  wanted_histograms_.insert(name);
  const auto found = histograms_.find(name);
  return found != histograms_.end() && !found->second.counts.empty() ? &found->second : nullptr;
}

void Plots::take_sample(std::set<std::string> histograms) {
  Simulation& simulation = scene_.simulation();
  // A histogram that fails stays empty, and is not tried again until the world changes.
  histograms_.clear();
  for (const std::string& name : histograms) histograms_[name] = {};
  history_.add(simulation.steps_done(), simulation.measures());

  // Another scene, or an edit of this one, may lack what was shown.
  const std::vector<std::string>& names = history_.names();
  std::erase_if(shown_, [&](const std::string& name) { return std::ranges::count(names, name) == 0; });
  Statistics* statistics = simulation.statistics();
  if (statistics == nullptr || std::ranges::count(statistics->histogram_names(), histogram_name_) == 0)
    histogram_name_.clear();
  if (is_open_ && shown_.empty() && histogram_name_.empty()) {
    histogram_name_ = histogram_of_bin(names.at(0));
    if (histogram_name_.empty()) shown_ = {names.at(0)};
  }

  if (is_open_ && !histogram_name_.empty()) histograms.insert(histogram_name_);
  for (const std::string& name : histograms) histograms_[name] = statistics->histogram(name);
}

void Plots::clear() {
  history_ = {};
  histograms_.clear();
  throttle_ = Throttle(0);
}

void Plots::export_history() {
  scene_.messages().attempt([&] {
    if (!is_repeating_sampled_steps()) take_sample();
    const Path file = unused_name(".csv");
    write_file(file, history_.table());
    scene_.messages().confirm("Saved " + where_saved(file));
  });
}

void Plots::toggle(const std::string& measure) {
  if (std::erase(shown_, measure) == 0 || !is_open_) shown_.push_back(measure);
  if (shown_.size() > most_shown) shown_.erase(shown_.begin());
  set_open(!shown_.empty() || !histogram_name_.empty());
}

void Plots::toggle_histogram(const std::string& name) {
  histogram_name_ = is_open_ && name == histogram_name_ ? "" : name;
  set_open(!shown_.empty() || !histogram_name_.empty());
}

void Plots::set_open(bool open) {
  is_open_ = open;
  revision_ = 0;
  throttle_.allow_now();
}

}  // namespace myxo
