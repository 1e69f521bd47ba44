#pragma once

#include "tests/app/window/screen.hpp"

namespace myxo::test::window {

// The real program in a real window, in a folder of its own, worked by mouse and keyboard.
class DrivenWindow {
 public:
  static constexpr int sidebar_width = 340;
  static constexpr int status_height = 26;

  // Returns once the first frame is on the screen. A `path` is put before the others in its PATH, and
  // `data` takes the place of its own data folder.
  DrivenWindow(const Screen& screen, const std::vector<std::string>& arguments, glm::ivec2 size = {900, 700},
               const Path& path = {}, const Path& data = {});

  Child& program() { return program_; }
  // What it has saved, in the order of their names.
  std::vector<Path> files() const;
  const Path& folder() const { return folder_.path(); }
  // Its XDG_DATA_HOME.
  const Path& data_folder() const { return data_.path(); }

  Box sidebar() const { return {{0, 0}, {sidebar_width, size_.y - status_height}}; }
  Box world() const { return {{sidebar_width, 0}, {size_.x, size_.y - status_height}}; }
  Box status_line() const { return {{0, size_.y - status_height}, size_}; }
  // Of the world: the part that messages, the legend and the readout leave alone.
  Box clear_world() const { return {world().low + glm::ivec2(0, 160), world().high - glm::ivec2(0, 160)}; }

  Snapshot look() const { return screen_.look_at(id_); }
  // Waits until the window has drawn everything it was asked to and gone to sleep.
  Snapshot look_at_rest() const;
  bool comes_to_rest() const;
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
