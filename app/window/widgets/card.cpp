#include "app/window/widgets/card.hpp"

#include <algorithm>
#include <utility>

namespace myxo::widgets {

namespace {

constexpr glm::dvec2 least_card_size(190, 40);

}  // namespace

Card::Card(CardLayout& layout, std::string name, glm::dvec2 anchor, bool takes_clicks)
    : layout_(&layout), name_(std::move(name)) {
  // A card that has no place is laid out all the same, out of sight, so that its size becomes known.
  const Rectangle box = layout.place(name_, anchor).value_or(Rectangle{{-2000, 0}, {-1000, 1000}});
  ImGui::SetNextWindowPos({static_cast<float>(box.low.x), static_cast<float>(box.low.y)});
  ImGui::SetNextWindowSize({static_cast<float>(box.size().x), static_cast<float>(box.size().y)});
  begin(takes_clicks || layout.lets_user_place() ? 0 : ImGuiWindowFlags_NoInputs);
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
  ImVec2 size = ImGui::GetItemRectSize();
  if (layout_ != nullptr && layout_->lets_user_place()) {
    // Contents that fill the card would otherwise keep it from getting narrower.
    if (resizable_.x > 0) size.x = static_cast<float>(resizable_.x);
    follow_drag();
  }
  if (layout_ != nullptr) layout_->note_size(name_, {size.x + (2 * padding_.x), size.y + (2 * padding_.y)});
  ImGui::End();
}

float Card::width(float usual) {
  const auto chosen = static_cast<float>(layout_->size_from_user(name_).x);
  resizable_.x = fitting_width(*layout_, chosen > 0 ? scaled(chosen) : usual);
  return static_cast<float>(resizable_.x);
}

float Card::height(float usual) {
  const auto chosen = static_cast<float>(layout_->size_from_user(name_).y);
  resizable_.y = chosen > 0 ? scaled(chosen) : usual;
  return static_cast<float>(resizable_.y);
}

// Dragging the bottom right corner resizes the card, and dragging any other bare part moves it.
void Card::follow_drag() {
  std::optional<CardLayout::Drag>& drag = layout_->drag();
  const ImVec2 low = ImGui::GetWindowPos();
  const ImVec2 high(low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight());
  const float grip = scaled(16);
  const bool is_pointed_at =
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) && !ImGui::IsAnyItemHovered();
  const bool is_on_grip =
      resizable_.x > 0 && ImGui::IsMouseHoveringRect({high.x - grip, high.y - grip}, high, false);
  if (is_pointed_at && resizable_.x > 0) {
    const float inset = scaled(4);
    ImGui::GetForegroundDrawList()->AddTriangleFilled(
        {high.x - inset, high.y - grip + inset}, {high.x - inset, high.y - inset},
        {high.x - grip + inset, high.y - inset}, is_on_grip ? palette::accent : palette::faint);
  }
  if (is_pointed_at && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    drag = {name_, {low.x, low.y}, resizable_, is_on_grip};
  if (!drag || drag->card != name_) return;

  const ImGuiIO& io = ImGui::GetIO();
  const glm::dvec2 travel(io.MousePos.x - io.MouseClickedPos[0].x, io.MousePos.y - io.MouseClickedPos[0].y);
  if (ImGui::IsMousePosValid() && glm::length(travel) >= scaled(3)) {
    const glm::dvec2 resized =
        glm::max((drag->size + travel) * 1000.0 / double{scaled(1000)}, least_card_size);
    layout_->put(
        name_, drag->resizes ? drag->corner : drag->corner + travel,
        drag->resizes ? glm::round(resized * glm::sign(drag->size)) : layout_->size_from_user(name_));
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag.reset();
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
