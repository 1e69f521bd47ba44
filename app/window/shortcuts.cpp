#include "app/window/shortcuts.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/window/diagnostics.hpp"
#include "app/window/exchange.hpp"
#include "app/window/keying.hpp"

namespace myxo {
namespace {

using When = Shortcut::When;

constexpr double radius_factor = 1.25;
constexpr float ui_scale_change = 0.25F;

void switch_style(Workbench& bench, int /*key*/) {
  Lab& lab = bench.lab;
  lab.set("view.style", lab.parameters().get<std::string>("view.style") == "lit" ? "plain" : "lit");
}

void resize_brush(Workbench& bench, int key) {
  bench.toolbox.scale_radius(key == GLFW_KEY_RIGHT_BRACKET ? radius_factor : 1 / radius_factor);
}

void resize_panels(Workbench& bench, int key) {
  bench.gui.change_scale(key == GLFW_KEY_EQUAL ? ui_scale_change : -ui_scale_change);
}

void toggle_rules(Workbench& bench, int /*key*/) {
  bench.editing.toggle();
  if (bench.editing.is_open()) bench.shows_panels = true;
}

void toggle_timeline(Workbench& bench, int /*key*/) {
  bench.lab.set_directing(!bench.lab.is_directing());
  if (bench.lab.is_directing()) bench.shows_panels = true;
}

void key_camera(Workbench& bench, int key) {
  if (!bench.lab.is_directing()) toggle_timeline(bench, key);
  bench.navigator.stop();
  put_key(bench.lab, camera_parameters.front());
}

void save_what_is_in_hand(Workbench& bench, int /*key*/) {
  bench.editing.is_open() ? bench.editing.apply() : bench.keeper.ask_where(Keeper::Form::scene);
}

void save_a_copy(Workbench& bench, int /*key*/) {
  bench.editing.is_open() ? bench.editing.ask_where_to_save()
                          : bench.keeper.ask_where(Keeper::Form::snapshot);
}

void dismiss(Workbench& bench, int /*key*/) {
  if (Gui::close_menus()) return;
  bench.lab.stop_where_it_is();
  bench.shows_shortcuts = false;
  bench.messages.dismiss_all();
  bench.editing.arrival().turn_away();
  bench.keeper.dismiss();
  bench.toolbox.put_down_stamp();
  bench.toolbox.inspect(std::nullopt);
}

constexpr auto shortcuts = std::to_array<Shortcut>({
    {"Run", "Play or pause", "Space",
     [](Workbench& bench, int) { bench.lab.set_playing(!bench.lab.is_playing()); }},
    {"Run", "One step", "Full stop", [](Workbench& bench, int) { bench.lab.step_once(); }, When::held},
    {"Run", "One step back", "Comma", [](Workbench& bench, int) { bench.lab.step_back(); }, When::held},
    {"Run", "Run to the halt", "H", [](Workbench& bench, int) { bench.lab.hurry(); }},
    {"Run", "Replay from the start", "Home", [](Workbench& bench, int) { bench.lab.replay(); }},
    {"Run", "Show the timeline", "Ctrl T", toggle_timeline},
    {"Run", "Key the camera", "K", key_camera},
    {"Run", "Reset", "R", [](Workbench& bench, int) { bench.lab.reset(); }},
    {"Run", "New seed", "N", [](Workbench& bench, int) { bench.lab.new_seed(); }},

    {"View", "Lit or plain", "L", switch_style},
    {"View", "Fit the world or pattern", "F", [](Workbench& bench, int) { bench.navigator.fit(); }},
    {"View", "Pan with any tool", "Right drag"},
    {"View", "Zoom", "Wheel"},

    {"Tools", "Choose a tool", "0 to 9",
     [](Workbench& bench, int key) { bench.toolbox.choose_by_digit(key - GLFW_KEY_0); }},
    {"Tools", "Smaller or larger brush", "[ or ]", resize_brush, When::held},
    {"Tools", "Erase one kind", "Shift drag"},
    {"Tools", "Undo a stroke or a reset", "Ctrl Z", [](Workbench& bench, int) { bench.lab.undo(); }},
    {"Tools", "Copy the pattern", "Ctrl C", [](Workbench& bench, int) { copy_world(bench); }},
    {"Tools", "Paste as a stamp", "Ctrl V", [](Workbench& bench, int) { paste(bench); }},
    {"Tools", "Turn the stamp", "T", [](Workbench& bench, int) { bench.toolbox.stamp().turn(); }},
    {"Tools", "Flip the stamp", "X", [](Workbench& bench, int) { bench.toolbox.stamp().flip(); }},

    {"Measuring", "Show or hide the plots", "P",
     [](Workbench& bench, int) { bench.plots.set_open(!bench.plots.is_open()); }},
    {"Measuring", "Export them as CSV", "Shift P",
     [](Workbench& bench, int) { bench.plots.export_history(); }},
    {"Measuring", "Look at an agent", "Click"},
    {"Measuring", "Follow it, or stop", "G",
     [](Workbench& bench, int) { bench.follower.toggle_following(); }},

    {"Files", "Open a file", "Ctrl O", [](Workbench& bench, int) { ask_for_file(bench); }, When::even_typing},
    {"Files", "Open the clipboard", "Ctrl Shift V", [](Workbench& bench, int) { open_clipboard(bench); }},
    {"Files", "Edit the rules", "Ctrl E", toggle_rules, When::even_typing},
    {"Files", "Save the scene, or the rules", "Ctrl S", save_what_is_in_hand, When::even_typing},
    {"Files", "Snapshot, or save rules as", "Ctrl Shift S", save_a_copy, When::even_typing},
    {"Files", "Screenshot", "S or F12", [](Workbench& bench, int) { bench.capture.take_screenshot(); }},
    {"Files", "Record, or stop", "V", [](Workbench& bench, int) { bench.capture.toggle_recording(); }},

    {"Window", "Hide the panels", "Tab",
     [](Workbench& bench, int) { bench.shows_panels = !bench.shows_panels; }},
    {"Window", "Full screen", "F11", [](Workbench& bench, int) { bench.shell.toggle_full_screen(); }},
    {"Window", "Larger or smaller panels", "Ctrl + or Ctrl -", resize_panels, When::even_typing},
    {"Window", "Fine change of a slider", "Shift drag"},
    {"Window", "Dismiss, or put down", "Esc", dismiss},
    {"Window", "These shortcuts", "F1",
     [](Workbench& bench, int) { bench.shows_shortcuts = !bench.shows_shortcuts; }, When::even_typing},
    {"Window", "Copy diagnostics", "Ctrl Shift D", [](Workbench& bench, int) { copy_diagnostics(bench); },
     When::even_typing},
    {"Window", "Quit", "Ctrl Q", [](Workbench& bench, int) { bench.shell.close(); }, When::even_typing},
});

// As the table spells it.
std::string name_of(int key) {
  constexpr auto named = std::to_array<std::pair<int, const char*>>({{GLFW_KEY_SPACE, "Space"},
                                                                     {GLFW_KEY_PERIOD, "Full stop"},
                                                                     {GLFW_KEY_COMMA, "Comma"},
                                                                     {GLFW_KEY_EQUAL, "+"},
                                                                     {GLFW_KEY_TAB, "Tab"},
                                                                     {GLFW_KEY_HOME, "Home"},
                                                                     {GLFW_KEY_ESCAPE, "Esc"}});
  for (const auto& [code, name] : named) {
    if (code == key) return name;
  }
  if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return "0 to 9";
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  return key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? std::string(1, static_cast<char>(key)) : "";
}

const Shortcut* find_shortcut(const std::string& chord) {
  const auto* found = std::ranges::find_if(shortcuts, [&](const Shortcut& shortcut) {
    return fmt::format(" or {} or ", shortcut.keys).find(" or " + chord + " or ") != std::string::npos;
  });
  return found != shortcuts.end() ? found : nullptr;
}

}  // namespace

std::span<const Shortcut> all_shortcuts() {
  return shortcuts;
}

void run_shortcut(Workbench& bench, const Input& key) {
  if (!is_chord(key)) return;
  const int code = key_in_layout(key);
  const std::string control = (key.modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl " : "";
  const Shortcut* shortcut = nullptr;
  if ((key.modifiers & GLFW_MOD_SHIFT) != 0) shortcut = find_shortcut(control + "Shift " + name_of(code));
  // Some keyboards need Shift for a digit or a plus.
  if (shortcut == nullptr) shortcut = find_shortcut(control + name_of(code));
  if (shortcut == nullptr || (Gui::is_typing() && shortcut->when != When::even_typing)) return;
  if (key.action == GLFW_PRESS || shortcut->when == When::held) shortcut->run(bench, code);
}

}  // namespace myxo
