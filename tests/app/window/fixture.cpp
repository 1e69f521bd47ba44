#include "tests/app/window/fixture.hpp"

#include "base/error.hpp"

namespace myxo::test::window {
namespace {

// Two motes to a cell are more than the largest world can hold on any device.
constexpr std::string_view still_model = R"(
title = "Still"
rules = "still.cl"
main = ["mote.density", "world.size"]
[world]
size = [200, 200]
[fields.scent]
[breeds.mote]
density = 2.0
brightness = 0.0
[view]
style = "plain"
lock_levels = true
)";

std::vector<std::string> joined(std::vector<std::string> first, const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool shows_at_top(const DrivenWindow& window, glm::ivec3 colour) {
  return !window.capture().extent_of(colour, {window.world().low, {window.world().high.x, 60}}).empty();
}

}  // namespace

Window::Window() {
  write("still.toml", still_model);
  write("still.cl", "void mote_step(Mote* self, World* w) {}\n");
}

Path Window::write(const std::string& name, std::string_view text) const {
  write_file(scenes_.path() / name, text);
  return scenes_.path() / name;
}

Path Window::fake_zenity(const std::string& script) const {
  const Path program = write("zenity", "#!/bin/sh\n" + script + "\n");
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  return program.parent_path();
}

std::vector<std::string> Window::still_scene(const std::vector<std::string>& flags) const {
  return joined({scenes_.path() / "still.toml"}, flags);
}

std::vector<std::string> Window::moving_scene(const std::vector<std::string>& flags) {
  return joined({"physarum", "--size", "200x200"}, flags);
}

glm::ivec2 Window::control_for(const std::string& setting, const std::vector<std::string>& scene) const {
  const Screenshot usual = DrivenWindow(screen_, joined(scene, {"--paused"})).capture_when_idle();
  const DrivenWindow window(screen_, joined(scene, {"--paused", "--set", setting}));
  const Box changed = window.capture_when_idle().changes_from(usual, window.sidebar());
  if (changed.empty()) throw Error::failure(setting + " does not show in the sidebar");
  return {170, changed.low.y + 6};
}

bool Window::shows_alert(const DrivenWindow& window) {
  return shows_at_top(window, {255, 92, 92});
}

bool Window::shows_note(const DrivenWindow& window) {
  return shows_at_top(window, {128, 172, 255});
}

bool Window::shows_tick(const DrivenWindow& window) {
  return shows_at_top(window, {84, 214, 186});
}

std::string Window::diagnostics_of(const DrivenWindow& window) const {
  screen_.clear_clipboard();
  window.press("ctrl+shift+d");
  std::string text;
  eventually([&] { return (text = screen_.clipboard()).find("\nIn use: ") != std::string::npos; }, 120);
  return text;
}

bool Window::counts_steps(const DrivenWindow& window) {
  const Box counter{window.status_line().low, {100, window.status_line().high.y}};
  const Screenshot before = window.capture();
  return eventually([&] { return !window.capture().changes_from(before, counter).empty(); });
}

}  // namespace myxo::test::window
