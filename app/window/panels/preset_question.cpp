#include "app/window/panels/preset_question.hpp"

#include <fmt/core.h>

#include "app/window/explore/presets.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/text_input.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {

void PresetQuestion::draw() {
  frames_shown_ = visible_.preset_question ? frames_shown_ + 1 : 0;
  if (!visible_.preset_question) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(20), scaled(16)});
  const widgets::Card card("preset");
  ImGui::PopStyleVar();
  const float width = scaled(360);
  widgets::text("Save as a preset", palette::text, Font::title);
  widgets::paragraph("The gallery will keep these settings and this picture.", palette::label, Font::regular,
                     width);
  if (frames_shown_ == 1) {
    name_.clear();
    ImGui::SetKeyboardFocusHere();
  }
  const bool is_entered = widgets::text_input("Name", name_, width);
  const std::optional<bool> answer =
      widgets::answer_buttons(width, "Cancel", "Save", widgets::ButtonStyle::primary);
  if (is_entered || answer == true) save();
  if (answer == false) visible_.preset_question = false;
}

void PresetQuestion::save() {
  const std::string name = trim(name_).empty() ? scene_.simulation().title() : std::string(trim(name_));
  gl::PixelBuffer& frame = viewport_.frame();
  if (!scene_.messages().attempt([&] { save_preset(scene_.simulation(), name, frame.size(), frame.read()); }))
    return;
  visible_.preset_question = false;
  scene_.unsaved().settings = false;
  scene_.messages().confirm(fmt::format("{} is in the gallery, under {}.", name, presets_tab));
}

}  // namespace myxo
