#pragma once

#include <map>
#include <set>

#include "app/window/session/measure_history.hpp"
#include "app/window/session/playback.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

// Chooses what is plotted, and samples the measures. Measuring reads the whole world, so it is done only
// while something shows the results, and for only a small fraction of the time.
class Plots {
 public:
  static constexpr std::size_t most_shown = 4;

  Plots(OpenScene& scene, const Playback& playback) : scene_(scene), playback_(playback) {}

  // Call this in every frame in which the list of measures is shown.
  void request_samples() { is_wanted_ = true; }
  // Call this once a frame, between the user's changes and the steps.
  void update(WakeTimer& wake_timer);
  // Drops the samples, as when another scene is opened.
  void clear();

  const MeasureHistory& history() const { return history_; }
  // Writes a CSV file in the current folder.
  void export_history();
  // The measures that have a plot, from the top.
  const std::vector<std::string>& shown() const { return shown_; }
  // Shows or hides a plot. Beyond `most_shown`, a new plot replaces the oldest.
  void toggle(const std::string& measure);
  // Empty if no histogram is shown.
  const std::string& histogram_name() const { return histogram_name_; }
  // Call this in every frame in which a histogram is shown. It returns null until that has been sampled.
  const Histogram* request_histogram(const std::string& name);
  void toggle_histogram(const std::string& name);

  bool is_open() const { return is_open_; }
  // If nothing has been chosen, opening shows the first measure.
  void set_open(bool open);

 private:
  bool is_repeating_sampled_steps();
  void take_sample(std::set<std::string> histograms = {});

  OpenScene& scene_;
  const Playback& playback_;
  MeasureHistory history_;
  std::vector<std::string> shown_;
  std::string histogram_name_;
  std::set<std::string> wanted_histograms_;
  std::map<std::string, Histogram> histograms_;
  bool is_open_ = false;
  bool is_wanted_ = false;
  std::uint64_t last_step_ = 0;
  std::uint64_t revision_ = 0;
  Throttle throttle_{0};
};

}  // namespace myxo
