#include "app/window/view/pattern_clipboard.hpp"

#include "app/window/toolkit/system_clipboard.hpp"

namespace myxo {

void PatternClipboard::copy() {
  Clipboard* clipboard = scene_.simulation().clipboard();
  if (clipboard == nullptr) return;
  if (scene_.messages().attempt([&] { set_clipboard_text(clipboard->copy()); }))
    scene_.messages().confirm("Copied the pattern.");
}

void PatternClipboard::paste() {
  Clipboard* clipboard = scene_.simulation().clipboard();
  if (clipboard == nullptr || !clipboard->takes_stamps()) return opener_.open_clipboard();
  make_stamp([&] { return clipboard->paste(clipboard_text(), {OpenController::clipboard_name}); });
}

void PatternClipboard::pick(const std::string& id) {
  make_stamp([&] { return scene_.simulation().clipboard()->pick(id); });
}

void PatternClipboard::make_stamp(const std::function<std::string()>& make) {
  scene_.messages().attempt([&] {
    const std::string note = make();
    if (!note.empty()) scene_.messages().tell(note);
    tools_.select_stamp();
  });
}

}  // namespace myxo
