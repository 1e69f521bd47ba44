#include "app/window/shortcuts.hpp"

#include <GLFW/glfw3.h>

#include "app/window/exchange.hpp"

namespace myxo {
namespace {

constexpr double radius_factor = 1.25;
constexpr float ui_scale_change = 0.25F;

// GLFW names keys by their place on a US keyboard, but a letter's shortcut belongs on that letter.
int key_in_layout(const Input& key) {
  const char* name = glfwGetKeyName(key.code, key.scancode);
  const std::string_view letter = name != nullptr ? name : "";
  if (letter.size() == 1 && letter[0] >= 'a' && letter[0] <= 'z') return GLFW_KEY_A + (letter[0] - 'a');
  if (letter == "." || letter == "," || letter == "[" || letter == "]")
    return letter[0];  // Their codes are ASCII.
  if (letter == "+") return GLFW_KEY_EQUAL;
  if (letter == "-" && (key.modifiers & GLFW_MOD_CONTROL) != 0) return GLFW_KEY_MINUS;
  return key.code;
}

void run_with_control(Workbench& bench, int key, bool with_shift) {
  if (key == GLFW_KEY_Q) bench.shell.close();
  if (key == GLFW_KEY_O) ask_for_file(bench);
  if (key == GLFW_KEY_E) {
    bench.editing.toggle();
    if (bench.editing.is_open()) bench.shows_panels = true;
  }
  if (key == GLFW_KEY_S && with_shift) bench.editing.ask_where_to_save();
  if (key == GLFW_KEY_S && !with_shift) bench.editing.apply();
  if (key == GLFW_KEY_EQUAL || key == GLFW_KEY_KP_ADD) bench.gui.change_scale(ui_scale_change);
  if (key == GLFW_KEY_MINUS || key == GLFW_KEY_KP_SUBTRACT) bench.gui.change_scale(-ui_scale_change);
  // A text field has a copy and a paste of its own.
  if (Gui::is_typing()) return;
  if (key == GLFW_KEY_C) copy_world(bench);
  if (key == GLFW_KEY_V && with_shift) open_clipboard(bench);
  if (key == GLFW_KEY_V && !with_shift) paste(bench);
}

void run_repeating(Workbench& bench, int key) {
  if (key == GLFW_KEY_PERIOD) bench.lab.step_once();
  if (key == GLFW_KEY_COMMA) bench.lab.step_back();
  if (key == GLFW_KEY_LEFT_BRACKET) bench.toolbox.scale_radius(1 / radius_factor);
  if (key == GLFW_KEY_RIGHT_BRACKET) bench.toolbox.scale_radius(radius_factor);
}

void run_once(Workbench& bench, int key) {
  Lab& lab = bench.lab;
  if (key == GLFW_KEY_SPACE) lab.set_playing(!lab.is_playing());
  if (key == GLFW_KEY_H) lab.hurry();
  if (key == GLFW_KEY_R) lab.reset();
  if (key == GLFW_KEY_N) lab.new_seed();
  if (key == GLFW_KEY_L) {
    lab.set("view.style", lab.parameters().get<std::string>("view.style") == "lit" ? "plain" : "lit");
  }
  if (key == GLFW_KEY_F) bench.navigator.fit();
  if (key == GLFW_KEY_F11) bench.shell.toggle_full_screen();
  if (key == GLFW_KEY_TAB) bench.shows_panels = !bench.shows_panels;
  if (key == GLFW_KEY_S || key == GLFW_KEY_F12) bench.capture.take_screenshot();
  if (key == GLFW_KEY_V) bench.capture.toggle_recording();
  if (key == GLFW_KEY_T) bench.toolbox.stamp().turn();
  if (key == GLFW_KEY_X) bench.toolbox.stamp().flip();
  if (key == GLFW_KEY_ESCAPE) {
    bench.messages.dismiss_all();
    bench.editing.arrival().turn_away();
    bench.toolbox.put_down_stamp();
    bench.toolbox.inspect(std::nullopt);
  }
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) bench.toolbox.choose_by_digit(key - GLFW_KEY_0);
}

}  // namespace

void run_shortcut(Workbench& bench, const Input& key) {
  // Alt and Super belong to the desktop.
  if (key.action == GLFW_RELEASE || (key.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
  const int code = key_in_layout(key);
  if ((key.modifiers & GLFW_MOD_CONTROL) != 0) {
    if (key.action == GLFW_PRESS) run_with_control(bench, code, (key.modifiers & GLFW_MOD_SHIFT) != 0);
  } else if (!Gui::is_typing()) {
    run_repeating(bench, code);
    if (key.action == GLFW_PRESS) run_once(bench, code);
  }
}

}  // namespace myxo
