#pragma once

#include <gtest/gtest.h>

#include "tests/app/window/driven_window.hpp"

namespace myxo::test::window {

// A display, and a small scene in which nothing happens unless the user does it. It is shown in the plain
// style, so that scent, walls and empty ground each have one flat colour.
class Window : public testing::Test {
 protected:
  // The keys that choose the still scene's tools.
  static constexpr const char* scent_brush = "2";
  static constexpr const char* wall_brush = "3";
  static constexpr const char* eraser = "0";

  Window();

  const Screen& screen() const { return screen_; }
  std::vector<std::string> still_scene(const std::vector<std::string>& flags = {}) const;
  // Writes a file for the program to open, and returns its path.
  Path write(const std::string& name, std::string_view text) const;
  // Puts a script in the place of zenity, and returns its folder.
  Path fake_zenity(const std::string& script) const;
  // The default model, in a world small enough to be quick on any machine.
  static std::vector<std::string> moving_scene(const std::vector<std::string>& flags = {});

  // Finds a parameter's control by what changes in the sidebar when `setting` is given, so that no test
  // depends on the layout. The point is near the control's left end.
  glm::ivec2 control_for(const std::string& setting) const { return control_for(setting, still_scene()); }
  glm::ivec2 control_for(const std::string& setting, const std::vector<std::string>& scene) const;

  static bool shows_alert(const DrivenWindow& window);
  // Looks for the blue icon of a message that is neither a success nor a failure.
  static bool shows_note(const DrivenWindow& window);
  static bool shows_tick(const DrivenWindow& window);
  // Returns the text that Ctrl Shift D copies.
  std::string diagnostics_of(const DrivenWindow& window) const;
  static bool counts_steps(const DrivenWindow& window);

 private:
  Screen screen_;
  TemporaryFolder scenes_;
};

}  // namespace myxo::test::window
