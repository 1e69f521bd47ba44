#pragma once

#include "sim/kinds.hpp"

// What editing and copying a .model file need to know of its language. See ModelFormat.
namespace myxo::agents {

std::span<const WordHelp> words_for_editor();

// It goes by the tokens alone, so it also works on a text that has mistakes.
std::string rename_files(const std::string& text, const ModelFormat::Renamer& rename);

}  // namespace myxo::agents
