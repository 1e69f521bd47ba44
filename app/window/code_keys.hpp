#pragma once

#include "app/window/input.hpp"
#include "app/window/text_buffer.hpp"

namespace myxo {

// Does to the text what a key or a character does in the code editor. It throws an Error, and changes
// nothing, if a text is too long to copy or to paste.
void edit_by_key(TextBuffer& buffer, const Input& input, int lines_in_page);

}  // namespace myxo
