#include "app/window/widgets/card.hpp"

#include <algorithm>
#include <utility>

namespace myxo::widgets {

Card::Card(CardLayout& layout, std::string name, glm::dvec2 anchor, bool takes_clicks)
    : layout_(&layout), name_(std::move(name)) {
  // A card that has no place is laid out all the same, out of sight, so that its size becomes known.
  const Rectangle box = layout.place(name_, anchor).value_or(Rectangle{{-2000, 0}, {-1000, 1000}});
  ImGui::SetNextWindowPos({static_cast<float>(box.low.x), static_cast<float>(box.low.y)});
  ImGui::SetNextWindowSize({static_cast<float>(box.size().x), static_cast<float>(box.size().y)});
  begin(takes_clicks ? 0 : ImGuiWindowFlags_NoInputs);
}

Card::Card(std::string name) : name_(std::move(name)) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  begin(ImGuiWindowFlags_AlwaysAutoResize);
}

void Card::begin(ImGuiWindowFlags flags) {
  padding_ = ImGui::GetStyle().WindowPadding;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette::card);
  ImGui::Begin(
      name_.c_str(), nullptr,
      flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::BeginGroup();
}

Card::~Card() {
  ImGui::EndGroup();
  const ImVec2 size = ImGui::GetItemRectSize();
  if (layout_ != nullptr) layout_->note_size(name_, {size.x + (2 * padding_.x), size.y + (2 * padding_.y)});
  ImGui::End();
}

float fitting_width(const CardLayout& layout, float wanted) {
  return std::min(wanted, static_cast<float>(layout.width()) - (2 * ImGui::GetStyle().WindowPadding.x));
}

Dock::Dock(const char* name, ImVec2 place, ImVec2 size, ImVec2 padding, ImU32 colour) {
  ImGui::SetNextWindowPos(place);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colour);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(3);
}

Dock::~Dock() {
  ImGui::End();
}

}  // namespace myxo::widgets
