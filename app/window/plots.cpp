#include "app/window/plots.hpp"

#include <algorithm>
#include <utility>

#include "app/window/output.hpp"
#include "studio/run.hpp"

namespace myxo {

void Plots::read(Alarm& alarm) {
  const bool is_wanted = std::exchange(is_wanted_, false) || is_open_;
  if (revision_ == lab_.revision()) return;
  history_.forget_from(lab_.run().pop_first_changed_step());
  // A rewind sets out from a checkpoint, and the readings from there to its goal still hold.
  const std::uint64_t step = lab_.simulation().steps_done();
  const std::uint64_t goal = lab_.is_on_its_way() ? static_cast<std::uint64_t>(lab_.moment()) : step;
  const std::uint64_t before = std::exchange(last_step_, goal);
  if (goal < before || !is_wanted) history_.forget_from(goal);
  // Where a run starts again, and each step that is taken by hand, are worth having at any cost.
  if (goal < before || (goal > before && !lab_.is_playing())) throttle_.waive();
  if (!is_wanted || is_retracing() || !throttle_.allows(alarm)) return;

  revision_ = lab_.revision();
  lab_.messages().attempt([&] { take_readings(); });
  throttle_.finish();
  alarm.set(now());
}

bool Plots::is_retracing() {
  return lab_.is_on_its_way() && !history_.empty() &&
         lab_.simulation().steps_done() <= history_.steps().back();
}

void Plots::take_readings() {
  Simulation& simulation = lab_.simulation();
  history_.add(simulation.steps_done(), simulation.measures());

  // Another scene, or an edit of this one, may lack what was shown.
  const std::vector<std::string>& names = history_.names();
  std::erase_if(shown_, [&](const std::string& name) { return std::ranges::count(names, name) == 0; });
  Statistics* statistics = simulation.statistics();
  if (statistics == nullptr || std::ranges::count(statistics->histogram_names(), histogram_name_) == 0)
    histogram_name_.clear();
  if (is_open_ && shown_.empty() && histogram_name_.empty()) shown_ = {names.at(0)};

  histogram_.reset();
  if (is_open_ && !histogram_name_.empty()) histogram_ = statistics->histogram(histogram_name_);
}

void Plots::start_afresh() {
  history_ = {};
  histogram_.reset();
  throttle_ = Throttle(0);
}

void Plots::export_history() {
  lab_.messages().attempt([&] {
    if (!is_retracing()) take_readings();
    const Path file = unused_name(".csv");
    write_file(file, history_.table());
    lab_.messages().confirm("Saved " + where_saved(file));
  });
}

void Plots::toggle(const std::string& measure) {
  if (std::erase(shown_, measure) == 0 || !is_open_) shown_.push_back(measure);
  if (shown_.size() > most_shown) shown_.erase(shown_.begin());
  set_open(!shown_.empty() || !histogram_name_.empty());
}

void Plots::toggle_histogram(const std::string& name) {
  histogram_name_ = is_open_ && name == histogram_name_ ? "" : name;
  histogram_.reset();
  set_open(!shown_.empty() || !histogram_name_.empty());
}

void Plots::set_open(bool open) {
  is_open_ = open;
  revision_ = 0;
  throttle_.waive();
}

}  // namespace myxo
