#include "app/window/panels/key_button.hpp"

#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

void draw_key_menu(KeyframeEditor& keyframes, const std::string& name, KeyState state) {
  if (!ImGui::BeginPopup("menu")) return;
  // The timeline's rows have no spacing of their own.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {scaled(6), scaled(7)});
  if (state != KeyState::follows) {
    if (ImGui::Selectable(state == KeyState::at_playhead ? "Remove the key at the playhead"
                                                         : "Put a key at the playhead"))
      keyframes.toggle(name);
  } else if (ImGui::Selectable("Stop following the music")) {
    keyframes.select(SelectedFollower{name});
    keyframes.remove_selection();
  }
  ImGui::Separator();
  if (state == KeyState::elsewhere || state == KeyState::at_playhead)
    widgets::text("In place of its keys:", palette::faint, Font::small);
  for (std::size_t i = 0; i < signal_names.size(); ++i) {
    const auto signal = static_cast<Signal>(i);
    const Track* track = keyframes.timeline().find(name);
    if (ImGui::Selectable(fmt::format("Follow the {}", signal_names.at(i)).c_str(),
                          track != nullptr && track->follows == signal))
      keyframes.follow(name, signal);
  }
  ImGui::PopStyleVar();
  ImGui::EndPopup();
}

}  // namespace

void draw_diamond(ImVec2 middle, float radius, ImU32 colour, bool is_filled) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (is_filled) return canvas.AddNgonFilled(middle, radius, colour, 4);
  canvas.AddNgon(middle, radius, colour, 4, scaled(1));
}

float key_button_width() {
  return scaled(18);
}

void draw_key_button(KeyframeEditor& keyframes, const std::string& name) {
  const KeyState state = keyframes.state_of(name);
  const ImVec2 size(key_button_width(), ImGui::GetFrameHeight());
  if (state == KeyState::impossible) {
    ImGui::Dummy(size);
  } else {
    ImGui::PushID(("key " + name).c_str());
    const bool has_menu = keyframes.timeline().music || state == KeyState::follows;
    if (ImGui::InvisibleButton("key", size)) has_menu ? ImGui::OpenPopup("menu") : keyframes.toggle(name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImU32 usual = state != KeyState::none ? palette::accent : palette::faint;
    const ImU32 colour = ImGui::IsItemHovered() ? palette::text : usual;
    if (state == KeyState::follows) {
      widgets::text_in_item(icon::music, colour, 0);
    } else {
      draw_diamond({low.x + scaled(6), low.y + (size.y / 2)}, scaled(5), colour,
                   state == KeyState::at_playhead);
    }
    widgets::tooltip(state == KeyState::follows       ? "It follows the music. Click to change that."
                     : has_menu                       ? "Put a key at the playhead, or follow the music."
                     : state == KeyState::at_playhead ? "Remove the key at the playhead."
                                                      : "Put a key at the playhead.");
    draw_key_menu(keyframes, name, state);
    ImGui::PopID();
  }
  ImGui::SameLine(0, 0);
}

}  // namespace myxo
