#include "app/window/panels/recovery_card.hpp"

#include <optional>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {

void RecoveryCard::draw() {
  const std::optional<RecoverableRun>& run = offer_.run();
  if (!run || incoming_.scene() != nullptr) return;
  const float width = widgets::fitting_width(cards_, scaled(270));
  const widgets::Card card(cards_, "offer", {1, 1}, true);
  const float right_edge = ImGui::GetCursorPosX() + width;
  ImGui::AlignTextToFramePadding();
  widgets::text("Go on where you were?", palette::text, Font::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(right_edge - ImGui::GetFrameHeight());
  const bool closes = widgets::button(icon::close, 0, widgets::ButtonStyle::quiet);
  widgets::tooltip("Not now. It stays under the folder button.", "Esc");
  const RecoveryInfo& info = run->info;
  const std::string words =
      info.ending == RecoveryInfo::Ending::crash
          ? fmt::format("Myxo did not close properly {}, and has kept your {} in \u201c{}\u201d.",
                        time_ago(run->age), info.contents(), info.title)
          : fmt::format("You left your {} in \u201c{}\u201d unsaved {}.", info.contents(), info.title,
                        time_ago(run->age));
  widgets::paragraph(words, palette::label, Font::regular, width);
  if (const auto restores =
          widgets::answer_buttons(width, "Discard", "Restore", widgets::ButtonStyle::primary)) {
    offer_.answer(*restores);
  } else if (closes) {
    saves_.answer(false);
    offer_.dismiss();
  }
}

}  // namespace myxo
