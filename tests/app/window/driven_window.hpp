#pragma once

#include "tests/app/window/screen.hpp"

namespace myxo::test::window {

// Runs the real program in a real window and a temporary folder, and drives it by mouse and keyboard.
class DrivenWindow {
 public:
  static constexpr int sidebar_width = 340;
  static constexpr int status_height = 26;

  // Returns once the first frame is on the screen. `path` goes at the front of the program's PATH, and `data`
  // replaces its temporary data folder.
  DrivenWindow(const Screen& screen, const std::vector<std::string>& arguments, glm::ivec2 size = {900, 700},
               const Path& path = {}, const Path& data = {});

  Child& program() { return program_; }
  // The files that the program has saved, sorted by name.
  std::vector<Path> files() const;
  const Path& folder() const { return folder_.path(); }
  // The program's XDG_DATA_HOME.
  const Path& data_folder() const { return data_.path(); }

  Box sidebar() const { return {{0, 0}, {sidebar_width, size_.y - status_height}}; }
  // Leaves out the header, whose Undo button lights up after a change.
  Box controls() const { return {{0, 44}, sidebar().high}; }
  Box world() const { return {{sidebar_width, 0}, {size_.x, size_.y - status_height}}; }
  Box status_line() const { return {{0, size_.y - status_height}, size_}; }
  // The part of the world that messages, the legend and the readout never cover.
  Box clear_world() const { return {world().low + glm::ivec2(0, 160), world().high - glm::ivec2(0, 160)}; }

  Screenshot capture() const { return screen_.capture(id_); }
  // Waits until the window has drawn everything it was asked to and gone to sleep.
  Screenshot capture_when_idle() const;
  bool becomes_idle() const;
  bool keeps_moving() const;

  void press(const std::string& keys) const { screen_.act("key " + keys); }
  // Clicks on a control, types, and presses Enter.
  void type_into(glm::ivec2 place, const std::string& text) const;
  void point_at(glm::ivec2 place) const;
  // Moves the cursor to where it shows no tooltip, readout or ring.
  void point_away() const { point_at({2, 2}); }
  void click(glm::ivec2 place) const { drag(place, place); }
  void drag(glm::ivec2 from, glm::ivec2 to, int button = 1) const;
  void zoom_in(glm::ivec2 place, int notches) const;
  void resize(glm::ivec2 size);

  // These are commands for Screen::act.
  std::string move_to(glm::ivec2 place) const;
  std::string resize_to(glm::ivec2 size) const;

 private:
  const Screen& screen_;
  glm::ivec2 size_;
  TemporaryFolder folder_;
  TemporaryFolder data_;
  Child program_;
  Screen::WindowId id_ = 0;
};

}  // namespace myxo::test::window
