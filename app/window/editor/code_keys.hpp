#pragma once

#include "app/window/editor/text_buffer.hpp"
#include "app/window/toolkit/input.hpp"

namespace myxo {

// Applies a key or a character to the text. It throws an Error, and changes nothing, if a text is too long to
// copy or to paste.
void edit_by_key(TextBuffer& buffer, const Input& input, int lines_in_page);

}  // namespace myxo
