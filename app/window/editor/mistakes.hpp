#pragma once

#include "app/window/editor/scanned_code.hpp"
#include "app/window/editor/text_buffer.hpp"

namespace myxo {

// What to underline: the token at the mistake's column, or its whole line if it has no column.
TextBuffer::Selection range_of_mistake(const TextBuffer& buffer, const ScannedCode& code, const Place& place);
// The message without its place, and without the excerpt and the caret that the editor has no need of.
std::string cause_of_mistake(const Error& mistake);

}  // namespace myxo
