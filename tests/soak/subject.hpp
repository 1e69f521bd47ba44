#pragma once

#include <deque>
#include <map>

#include "tests/app/window/driven_window.hpp"
#include "tests/soak/diagnostics.hpp"
#include "tests/soak/sandbox.hpp"

namespace myxo::test::soak {

using Counts = std::map<std::string, int>;

// The window that is being soaked. Whatever finds it dead or hung throws an Error.
class Subject {
 public:
  // A small window has quick frames, and at this scale it is laid out as one of 1000 by 700 would be.
  static constexpr glm::ivec2 usual_size{750, 525};
  static constexpr double usual_scale = 0.75;

  Subject(const Sandbox& sandbox, const std::vector<std::string>& arguments);

  window::DrivenWindow& window() { return window_; }
  // Commands for xdotool wait until the next `check`.
  void queue(const std::string& commands) { queued_ += commands + " "; }
  // Returns once the window has taken in all that was queued.
  const Diagnostics& check();
  const Diagnostics& state() const { return state_; }
  // From the panels' own units to pixels. What is negative counts from the right or the bottom.
  window::Box zone(glm::ivec2 low, glm::ivec2 high) const;
  // Checks until the state is as wanted. Returns false if the patience runs out first.
  bool await(const std::function<bool(const Diagnostics&)>& is_wanted, double seconds);

  // Presses the keys if that part of the window is not as wanted.
  void turn(std::string_view part, bool on, const std::string& keys);
  // Leaves any field, menu or question, so that keys are shortcuts again.
  void escape();
  // Back to the usual size, with only the sidebar open and nothing going on.
  void tidy();
  // Through the dialog, trusting any rules that it brings.
  void open(const Path& scene);
  void quit();

  // What the diagnostics showed to have happened, and not what was merely tried.
  const Counts& reached() const { return reached_; }
  std::string latest_commands() const;

 private:
  void note_progress(const Diagnostics& before);
  void click(glm::ivec2 place) { queue(window_.move_to(place) + " mousedown 1 mouseup 1"); }

  const Sandbox& sandbox_;
  window::Screen screen_;
  window::DrivenWindow window_;
  std::string queued_;
  std::deque<std::string> sent_;
  Diagnostics state_;
  Counts reached_;
};

}  // namespace myxo::test::soak
