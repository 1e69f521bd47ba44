#pragma once

#include "app/window/editor/text_buffer.hpp"
#include "app/window/toolkit/input.hpp"

namespace myxo {

// This is four times what a file of rules may hold. Much more would slow the editor to a standstill.
constexpr std::size_t longest_paste = 1'000'000;

// Applies a key or a character to the text. It throws an Error, and changes nothing, if a text is too long to
// copy or to paste.
void edit_by_key(TextBuffer& buffer, const Input& input, int lines_in_page);

}  // namespace myxo
