#pragma once

#include "app/window/editor/scanned_code.hpp"
#include "app/window/toolkit/theme.hpp"

namespace myxo {

ImU32 colour_of_token(const ScannedCode& code, const CodeToken& token);
ImU32 colour_of_word(const WordHelp& word);

}  // namespace myxo
