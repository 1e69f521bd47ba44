#include "app/window/stamp.hpp"

#include <utility>

namespace myxo {

void Stamp::aim(std::optional<glm::dvec2> place) {
  if (std::exchange(aimed_at_, place) == place) return;
  change([&](Clipboard& clipboard) { clipboard.aim(place); });
}

void Stamp::press(glm::dvec2 place) {
  if (exists()) lab_.stamp(compartment()->stamp_text(), place);
}

void Stamp::turn() {
  change(&Clipboard::turn);
}

void Stamp::flip() {
  change(&Clipboard::flip);
}

Clipboard* Stamp::compartment() const {
  Clipboard* clipboard = lab_.simulation().clipboard();
  return clipboard != nullptr && clipboard->has_stamp() ? clipboard : nullptr;
}

void Stamp::change(const std::function<void(Clipboard&)>& work) {
  if (!exists()) return;
  lab_.messages().attempt([&] { work(*compartment()); });
  viewport_.paint_again();
}

}  // namespace myxo
