#pragma once

#include "app/window/history.hpp"
#include "app/window/lab.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

// What is plotted, and the readings for it. Measuring reads the whole world, so it is done only while
// something shows the results, and for no more than a small share of the time.
class Plots {
 public:
  static constexpr std::size_t most_shown = 4;

  explicit Plots(Lab& lab) : lab_(lab) {}

  // Says that the list of measures is open in this frame.
  void want_readings() { is_wanted_ = true; }
  // Call it once a frame, between the user's changes and the steps.
  void read(Alarm& alarm);
  // For another scene.
  void start_afresh();

  const History& history() const { return history_; }
  // As a CSV file in the current folder.
  void export_history();
  // The measures that have a plot, from the top.
  const std::vector<std::string>& shown() const { return shown_; }
  // One too many takes the place of the oldest.
  void toggle(const std::string& measure);
  // Empty for none.
  const std::string& histogram_name() const { return histogram_name_; }
  const std::optional<Histogram>& histogram() const { return histogram_; }
  void toggle_histogram(const std::string& name);

  bool is_open() const { return is_open_; }
  // With nothing chosen yet, it opens on the first measure.
  void set_open(bool open);

 private:
  bool is_retracing();
  void take_readings();

  Lab& lab_;
  History history_;
  std::vector<std::string> shown_;
  std::string histogram_name_;
  std::optional<Histogram> histogram_;
  bool is_open_ = false;
  bool is_wanted_ = false;
  std::uint64_t last_step_ = 0;
  std::uint64_t revision_ = 0;
  Throttle throttle_{0};
};

}  // namespace myxo
