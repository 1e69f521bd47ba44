#pragma once

#include <deque>
#include <map>

#include "tests/app/window/driven_window.hpp"
#include "tests/soak/diagnostics.hpp"
#include "tests/soak/sandbox.hpp"

namespace myxo::test::soak {

using Counts = std::map<std::string, int>;

// The window that is being soaked. Any method throws an Error if the window has crashed or hung.
class WindowUnderTest {
 public:
  // A small window has quick frames, and at this scale it is laid out as one of 1000 by 700 would be.
  static constexpr glm::ivec2 usual_size{750, 525};
  static constexpr double usual_scale = 0.75;

  WindowUnderTest(const Sandbox& sandbox, const std::vector<std::string>& arguments);

  window::DrivenWindow& window() { return window_; }
  // Commands for xdotool are sent at the next `sync`.
  void queue(const std::string& commands) { queued_ += commands + " "; }
  // Sends the queued commands, waits until the window has handled them, and returns its diagnostics.
  const Diagnostics& sync();
  const Diagnostics& state() const { return state_; }
  // Converts a box from the panels' units to pixels. Negative coordinates count from the right or the bottom.
  window::Box region(glm::ivec2 low, glm::ivec2 high) const;
  // Syncs until the state is as wanted. Returns false on a timeout.
  bool await(const std::function<bool(const Diagnostics&)>& is_wanted, double seconds);

  // Presses the keys if that part of the window is not as wanted.
  void set_part(std::string_view part, bool on, const std::string& keys);
  // Leaves any field, menu or question, so that keys are shortcuts again.
  void escape();
  // Goes back to the usual size, with only the sidebar open and nothing going on.
  void reset_layout();
  // Opens the scene through the file dialog, and trusts any rules that it has.
  void open(const Path& scene);
  void quit();

  // Counts what the diagnostics showed to have happened, and not what was merely tried.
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
