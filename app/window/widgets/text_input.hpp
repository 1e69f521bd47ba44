#pragma once

#include <string>

namespace myxo::widgets {

// Draws a field for one line of up to 200 bytes, which shows `hint` while it is empty. `text` follows each
// key. Returns true when Enter is pressed.
bool text_input(const char* hint, std::string& text, float width);

}  // namespace myxo::widgets
