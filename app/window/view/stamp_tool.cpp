#include "app/window/view/stamp_tool.hpp"

#include <algorithm>
#include <utility>

namespace myxo {

void StampTool::aim(std::optional<glm::dvec2> place) {
  if (std::exchange(aimed_at_, place) == place) return;
  change([&](Clipboard& clipboard) { clipboard.aim(place); });
}

void StampTool::press(glm::dvec2 place) {
  change([&](Clipboard& clipboard) { editor_.stamp(clipboard.stamp_text(), place); });
}

void StampTool::turn() {
  change(&Clipboard::turn);
}

void StampTool::flip() {
  change(&Clipboard::flip);
}

const Parameters* StampTool::settings() const {
  return exists() ? clipboard_with_stamp()->stamp_settings() : nullptr;
}

void StampTool::set(const std::string& name, const std::string& text) {
  if (settings() == nullptr) return;
  change([&](Clipboard& clipboard) { clipboard.stamp_settings()->set_from_text(name, text); });
}

void StampTool::turn_by(int degrees) {
  if (settings() == nullptr) return;
  set("angle", to_text((settings()->get<std::int64_t>("angle") + 360 + (degrees % 360)) % 360));
}

void StampTool::scale_by(double factor) {
  if (settings() == nullptr) return;
  const Parameter& scale = settings()->at("scale");
  set("scale",
      fmt::format("{:.3g}", std::clamp(std::get<double>(scale.value) * factor, scale.low, scale.high)));
}

void StampTool::adopt_values() {
  if (!exists()) return;
  const RunEditor::Settings values = clipboard_with_stamp()->values_for_stamp();
  if (!values.empty()) editor_.set_all(values, "The stamp's parameters");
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
