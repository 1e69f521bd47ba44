#pragma once

#include <string>

namespace myxo {

// Both need an open window. They throw an Error if there is no text, or more than the clipboard can hold.
std::string clipboard_text();
void set_clipboard_text(const std::string& text);

}  // namespace myxo
