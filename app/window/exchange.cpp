#include "app/window/exchange.hpp"

namespace myxo {
namespace {

constexpr const char* clipboard_name = "clipboard";

}  // namespace

void ask_for_file(Workbench& bench) {
  const FileDialog::Question question{
      "Open a file",
      "All that Myxo opens | *.toml *.myxo *.png *.rle *.cells *.lif *.life *.mc *.gz *.pli *.bin *.cnf",
      "drop the file on the window"};
  bench.messages.attempt([&] {
    bench.file_dialog.ask(question, [&bench](const Path& file) { bench.lab.request_scene({.name = file}); });
  });
}

void ask_for_picture(Workbench& bench, const std::string& parameter) {
  const FileDialog::Question question{
      "Choose a picture", "Pictures | *.png *.jpg *.jpeg *.bmp *.gif *.PNG *.JPG *.JPEG *.BMP *.GIF",
      "type the file's name"};
  bench.messages.attempt([&] {
    bench.file_dialog.ask(question,
                          [&bench, parameter](const Path& file) { bench.lab.set(parameter, file); });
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
    bench.messages.confirm("Copied the pattern.");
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
