#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

void draw_transport(Lab& lab) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float side = scaled(34);
  const float main = ImGui::GetContentRegionAvail().x - (5 * (side + gap));
  const bool playing = lab.is_playing();
  const std::string label =
      playing ? widgets::labelled(icon::pause, "Pause") : widgets::labelled(icon::play, "Play");
  {
    const TextStyle bold(palette::text, Font::bold);
    if (widgets::button(label, main, widgets::Look::primary)) lab.set_playing(!playing);
  }
  widgets::tooltip("Play or pause.", "Space");
  ImGui::SameLine();
  if (widgets::button(icon::step_back, side)) lab.step_back();
  widgets::tooltip("Pause, and go back one step.", "Comma ( , )");
  ImGui::SameLine();
  if (widgets::button(icon::step, side)) lab.step_once();
  widgets::tooltip("Pause, and take one step.", "Full stop ( . )");
  ImGui::SameLine();
  if (widgets::button(icon::to_start, side)) lab.replay();
  widgets::tooltip("Replay the run from its start, with all that was done in it.", "Home");
  ImGui::SameLine();
  if (widgets::button(icon::reset, side)) lab.reset();
  widgets::tooltip("Reset: begin a new run, with the parameters as they now stand.", "R");
  ImGui::SameLine();
  if (widgets::button(icon::timeline, side,
                      lab.is_directing() ? widgets::Look::chosen : widgets::Look::normal))
    lab.set_directing(!lab.is_directing());
  widgets::tooltip("The timeline, with keys for the camera and any parameter.", "Ctrl T");
}

void draw_hurry(Lab& lab) {
  const auto look = lab.is_hurrying() ? widgets::Look::chosen : widgets::Look::normal;
  if (widgets::button(widgets::labelled(icon::hurry, "Run to the halt"), ImGui::GetContentRegionAvail().x,
                      look))
    lab.hurry();
  widgets::tooltip("Play as fast as the device can, until the rules halt.", "H");
}

void draw_seed(Lab& lab, ParameterEditor& editor) {
  const Parameter& seed = lab.parameters().at("seed");
  ImGui::PushID("seed");
  ParameterEditor::skip_key_button(lab);
  widgets::row_label(label_of(seed));
  widgets::tooltip(seed.help, as_flag(seed));
  if (const ParameterEditor::Edit edit = ParameterEditor::reset_button(seed)) lab.set("seed", *edit);
  const float button_width = scaled(32);
  const float width = ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
  if (const ParameterEditor::Edit edit = editor.control(seed, width)) lab.set("seed", *edit);
  ImGui::SameLine();
  if (widgets::button(icon::shuffle, button_width)) lab.new_seed();
  widgets::tooltip("Start again with a new seed.", "N");
  ImGui::PopID();
}

}  // namespace

void draw_run_panel(Workbench& bench, ParameterEditor& editor) {
  ImGui::Dummy({0, scaled(1)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {scaled(8), scaled(7)});
  draw_transport(bench.lab);
  ImGui::PopStyleVar();
  if (bench.lab.simulation().halts_for_good()) draw_hurry(bench.lab);
  ImGui::Dummy({0, scaled(1)});
  editor.row(bench.lab, "view.speed");
  draw_seed(bench.lab, editor);
}

void draw_buttons_panel(Lab& lab) {
  const std::vector<std::string> names = lab.simulation().buttons();
  if (names.empty() || !widgets::section(icon::buttons, "Buttons", true)) return;
  const float whole = ImGui::GetContentRegionAvail().x;
  const float half = std::floor((whole - ImGui::GetStyle().ItemSpacing.x) / 2);
  bool has_room_beside = false;
  for (std::size_t button = 0; button < names.size(); ++button) {
    const std::string label = as_label(names[button]);
    const bool is_short = widgets::text_width(label) + scaled(16) < half;
    const bool goes_beside = is_short && has_room_beside;
    if (goes_beside) ImGui::SameLine();
    if (widgets::button(label, is_short ? half : whole)) lab.press(button);
    has_room_beside = is_short && !goes_beside;
  }
}

}  // namespace myxo
