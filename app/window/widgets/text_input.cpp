#include "app/window/widgets/text_input.hpp"

#include <imgui.h>

#include <array>

#include "app/window/toolkit/imgui_versions.hpp"

namespace myxo::widgets {

bool text_input(const char* hint, std::string& text, float width) {
  std::array<char, 201> buffer{};
  text.copy(buffer.data(), buffer.size() - 1);
  ImGui::PushID(hint);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputTextWithHint("##text", hint, buffer.data(), buffer.size(),
                               ImGuiInputTextFlags_AutoSelectAll))
    text = buffer.data();
  ImGui::PopID();
  return ImGui::IsItemDeactivated() && imgui::is_key_pressed(ImGuiKey_Enter);
}

}  // namespace myxo::widgets
