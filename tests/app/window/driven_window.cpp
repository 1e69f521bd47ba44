#include "tests/app/window/driven_window.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/error.hpp"

namespace myxo::test::window {
namespace {

std::vector<std::string> command_for(std::vector<std::string> arguments, glm::ivec2 size, const Path& path,
                                     const Path& data) {
  arguments.insert(arguments.begin(), {"env", "XDG_DATA_HOME=" + data.string(), "myxo"});
  if (const char* others = std::getenv("PATH"); others != nullptr && !path.empty()) {
    arguments.insert(arguments.begin(), {"env", fmt::format("PATH={}:{}", path.string(), others)});
  }
  arguments.insert(arguments.end(), {"--window", fmt::format("{}x{}", size.x, size.y), "--ui-scale", "1"});
  return arguments;
}

}  // namespace

DrivenWindow::DrivenWindow(const Screen& screen, const std::vector<std::string>& arguments, glm::ivec2 size,
                           const Path& path, const Path& data)
    : screen_(screen),
      size_(size),
      program_(command_for(arguments, size, path, data.empty() ? data_.path() : data), screen.name(),
               folder_.path()) {
  // The first start on a machine compiles every kernel.
  eventually([&] { return screen_.window_of(program_.id()) || program_.exit_status(); }, 180);
  const std::optional<Screen::WindowId> id = screen_.window_of(program_.id());
  if (!id) throw Error::failure("myxo opened no window: " + program_.errors());
  id_ = *id;
  point_away();
  if (!eventually([&] { return capture().brightness(sidebar()) > 10; })) {
    throw Error::failure("the window stayed blank");
  }
}

std::vector<Path> DrivenWindow::files() const {
  std::vector<Path> found(std::filesystem::directory_iterator(folder_.path()), {});
  std::ranges::sort(found);
  return found;
}

bool DrivenWindow::becomes_idle() const {
  return eventually([&] {
    const double before = program_.cpu_seconds();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    // A GPU driver has threads that wake now and then, for far less than a frame takes.
    return program_.is_asleep() && program_.cpu_seconds() - before < 0.002;
  });
}

Screenshot DrivenWindow::capture_when_idle() const {
  if (!becomes_idle()) throw Error::failure("the window never came to rest");
  return capture();
}

bool DrivenWindow::keeps_moving() const {
  Screenshot last = capture();
  int changes = 0;
  return eventually([&] {
    Screenshot next = capture();
    if (!next.changes_from(last, clear_world()).empty()) ++changes;
    last = std::move(next);
    return changes == 5;
  });
}

void DrivenWindow::type_into(glm::ivec2 place, const std::string& text) const {
  screen_.act(move_to(place) + " click 1");
  screen_.act("type " + text);
  press("Return");
}

void DrivenWindow::point_at(glm::ivec2 place) const {
  screen_.act(move_to(place));
}

void DrivenWindow::drag(glm::ivec2 from, glm::ivec2 to, int button) const {
  screen_.act(fmt::format("{0} mousedown {2} {1} mouseup {2}", move_to(from), move_to(to), button));
}

void DrivenWindow::zoom_in(glm::ivec2 place, int notches) const {
  screen_.act(fmt::format("{} click --repeat {} --delay 10 4", move_to(place), notches));
}

void DrivenWindow::resize(glm::ivec2 size) {
  screen_.act(fmt::format("windowsize --sync {} {} {}", id_, size.x, size.y));
  size_ = size;
}

std::string DrivenWindow::move_to(glm::ivec2 place) const {
  return fmt::format("mousemove --window {} {} {}", id_, place.x, place.y);
}

std::string DrivenWindow::resize_to(glm::ivec2 size) const {
  return fmt::format("windowsize {} {} {}", id_, size.x, size.y);
}

}  // namespace myxo::test::window
