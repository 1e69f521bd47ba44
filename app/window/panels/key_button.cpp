#include "app/window/panels/key_button.hpp"

#include "app/window/widgets/widgets.hpp"

namespace myxo {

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
    if (ImGui::InvisibleButton(("key " + name).c_str(), size)) keyframes.toggle(name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImU32 colour = state != KeyState::none ? palette::accent : palette::faint;
    draw_diamond({low.x + scaled(6), low.y + (size.y / 2)}, scaled(5),
                 ImGui::IsItemHovered() ? palette::text : colour, state == KeyState::at_playhead);
    widgets::tooltip(state == KeyState::at_playhead ? "Remove the key at the playhead."
                                                    : "Put a key at the playhead.");
  }
  ImGui::SameLine(0, 0);
}

}  // namespace myxo
