#include <array>

#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {

void draw_about_panel(const Simulation& simulation) {
  if (simulation.about().empty() || !widgets::section(icon::about, "About this scene", false)) return;
  widgets::paragraph(unwrapped(simulation.about()), palette::label);
}

void draw_shortcuts_panel() {
  if (!widgets::section(icon::keyboard, "Shortcuts", false)) return;
  constexpr auto shortcuts = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"Play or pause", "Space"},
      {"One step", "."},
      {"One step back", ","},
      {"Run to the halt", "H"},
      {"Reset", "R"},
      {"New seed", "N"},
      {"Lit or plain", "L"},
      {"Fit the world or pattern", "F"},
      {"Choose a tool", "1 to 9, 0"},
      {"Brush size", "[  ]"},
      {"Erase one kind", "Shift + drag"},
      {"Fine change of a slider", "Shift + drag"},
      {"Edit the rules", "Ctrl E"},
      {"Save and run them", "Ctrl S"},
      {"Save the model as", "Ctrl Shift S"},
      {"Open a file", "Ctrl O"},
      {"Open the clipboard", "Ctrl Shift V"},
      {"Copy the pattern", "Ctrl C"},
      {"Paste as a stamp", "Ctrl V"},
      {"Turn or flip the stamp", "T, X"},
      {"Put the stamp down", "Esc"},
      {"Screenshot", "S or F12"},
      {"Record", "V"},
      {"Hide the panels", "Tab"},
      {"Full screen", "F11"},
      {"Size of the panels", "Ctrl +, Ctrl \u2212"},
      {"Dismiss messages", "Esc"},
      {"Quit", "Ctrl Q"},
  });
  const float right_edge = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  for (const auto& [action, keys] : shortcuts) widgets::name_and_value(action, keys, right_edge);
}

}  // namespace myxo
