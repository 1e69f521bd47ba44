#include "app/window/exchange.hpp"

namespace myxo {
namespace {

constexpr const char* clipboard_name = "clipboard";

}  // namespace

void ask_for_file(Workbench& bench) {
  bench.messages.attempt([&] { bench.file_dialog.open(); });
}

void take_chosen_file(Workbench& bench) {
  bench.messages.attempt([&] {
    const std::optional<Path> file = bench.file_dialog.take_answer();
    if (!file) return;
    if (bench.file_dialog.parameter().empty()) {
      bench.lab.request_scene({.name = *file});
    } else {
      bench.lab.set(bench.file_dialog.parameter(), *file);
    }
  });
}

void open_clipboard(Workbench& bench) {
  bench.messages.attempt(
      [&] { bench.lab.request_scene({.name = clipboard_name, .pasted = bench.shell.clipboard_text()}); });
}

void copy_world(Workbench& bench) {
  Clipboard* clipboard = bench.lab.simulation().clipboard();
  if (clipboard == nullptr) return;
  if (bench.messages.attempt([&] { bench.shell.set_clipboard_text(clipboard->copy()); })) {
    bench.messages.tell("Copied the pattern.");
  }
}

void paste(Workbench& bench) {
  Clipboard* clipboard = bench.lab.simulation().clipboard();
  if (clipboard == nullptr) {
    open_clipboard(bench);
    return;
  }
  bench.messages.attempt([&] {
    const std::string note = clipboard->paste(bench.shell.clipboard_text(), {clipboard_name});
    if (!note.empty()) bench.messages.tell(note);
    bench.toolbox.take_up_stamp();
  });
}

}  // namespace myxo
