#include "app/window/toolkit/system_clipboard.hpp"

#include <GLFW/glfw3.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// GLFW hands the text over in one request, and an X server ends a program that sends a longer one.
constexpr std::size_t most_clipboard_bytes = 16'000'000;

}  // namespace

std::string clipboard_text() {
  const char* text = glfwGetClipboardString(nullptr);
  if (text == nullptr || trim(text).empty()) {
    throw Error::failure("the clipboard holds no text", "Copy a pattern first.");
  }
  return text;
}

void set_clipboard_text(const std::string& text) {
  if (text.size() > most_clipboard_bytes) {
    throw Error::failure(fmt::format("the pattern takes {}, and the clipboard holds {}",
                                     format_bytes(text.size()), format_bytes(most_clipboard_bytes)),
                         "`myxo run --export` writes a pattern of any size.");
  }
  glfwSetClipboardString(nullptr, text.c_str());
}

}  // namespace myxo
