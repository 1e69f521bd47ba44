#include "app/window/view/stamp_tool.hpp"

#include <utility>

namespace myxo {

void StampTool::aim(std::optional<glm::dvec2> place) {
  if (std::exchange(aimed_at_, place) == place) return;
  change([&](Clipboard& clipboard) { clipboard.aim(place); });
}

void StampTool::press(glm::dvec2 place) {
  if (exists()) editor_.stamp(clipboard_with_stamp()->stamp_text(), place);
}

void StampTool::turn() {
  change(&Clipboard::turn);
}

void StampTool::flip() {
  change(&Clipboard::flip);
}

Clipboard* StampTool::clipboard_with_stamp() const {
  Clipboard* clipboard = scene_.simulation().clipboard();
  return clipboard != nullptr && clipboard->has_stamp() ? clipboard : nullptr;
}

void StampTool::change(const std::function<void(Clipboard&)>& work) {
  if (!exists()) return;
  scene_.messages().attempt([&] { work(*clipboard_with_stamp()); });
  viewport_.invalidate();
}

}  // namespace myxo
