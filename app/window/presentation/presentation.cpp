#include "app/window/presentation/presentation.hpp"

#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr double seconds_of_toolbar = 3;

}  // namespace

void Presentation::begin_frame() {
  // Whatever brings the panels back ends the presentation.
  if (visible_.panels) visible_.presentation = false;
  if (scene_ && layout_ != saved_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    saved_ = layout_;
    messages_.attempt([&] { layout_.write(*scene_); });
  }
  cards_.let_user_place(visible_.presentation ? &layout_.places : nullptr);
  if (!visible_.presentation) return scene_.reset();
  if (std::exchange(scene_, origin_.name()) == origin_.name()) return;
  layout_ = saved_ = PresentationLayout::read(*scene_).value_or(PresentationLayout{pinned_.usual()});
  toolbar_hides_ = now() + seconds_of_toolbar;
}

void Presentation::draw_cards() {
  if (!scene_) return;
  // The cards that the user has placed go first, so that the others keep clear of them.
  for (const bool is_placed : {true, false}) {
    for (const std::string& card : layout_.pinned) {
      if (cards_.was_placed_by_user(card) == is_placed) pinned_.draw(card);
    }
  }
}

void Presentation::draw_toolbar() {
  if (!scene_) return;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || io.WantCaptureMouse)
    toolbar_hides_ = now() + seconds_of_toolbar;
  if (now() >= toolbar_hides_) return;
  wake_timer_.wake_at(toolbar_hides_);

  const widgets::Card card(cards_, "presentation", {0.5, 1}, true);
  const auto button = [](const char* icon, const char* help, const char* keys) {
    ImGui::SameLine(0, scaled(2));
    const bool clicked = widgets::button(icon, scaled(30), widgets::ButtonStyle::quiet);
    widgets::tooltip(help, keys);
    return clicked;
  };
  if (widgets::button(widgets::labelled(icon::pin, "Pin"), scaled(72))) ImGui::OpenPopup("pins");
  widgets::tooltip(
      "Choose the sliders, plots and cards to show. Drag one to move it, or its corner to resize it.");
  draw_pin_menu();
  if (button(icon::reset, "Put every card back in its usual place.", "")) layout_.places.clear();
  if (button(icon::smaller, "Smaller cards and text.", "Ctrl -")) gui_.change_scale(-0.25F);
  if (button(icon::larger, "Larger cards and text.", "Ctrl +")) gui_.change_scale(0.25F);
  if (button(icon::full_screen, "Full screen.", "F11")) window_.toggle_full_screen();
  if (button(icon::close, "End the presentation.", "F5")) visible_.toggle_presentation();
}

void Presentation::draw_pin_menu() {
  if (!ImGui::IsPopupOpen("pins")) return;
  // The menu opens towards the middle of the window.
  const ImVec2 card = ImGui::GetWindowPos();
  const float height = ImGui::GetIO().DisplaySize.y;
  const bool opens_upwards = card.y > height / 2;
  const float edge = opens_upwards ? card.y - scaled(6) : card.y + ImGui::GetWindowHeight() + scaled(6);
  ImGui::SetNextWindowPos({card.x, edge}, ImGuiCond_Always, {0, opens_upwards ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, (opens_upwards ? edge : height - edge) - scaled(12)});
  if (!ImGui::BeginPopup("pins")) return;
  std::string group;
  for (const PinnedCards::Offer& offer : pinned_.offers()) {
    if (std::exchange(group, offer.group) != offer.group) widgets::text(group, palette::accent, Font::bold);
    ImGui::PushID(offer.card.c_str());
    if (widgets::list_toggle(icon::pin, offer.label, layout_.has(offer.card))) layout_.toggle(offer.card);
    ImGui::PopID();
  }
  ImGui::EndPopup();
}

}  // namespace myxo
