#pragma once

#include "sim/kinds.hpp"

// What copying a .model file needs to know of its language. See ModelFormat.
namespace myxo::agents {

// It goes by the tokens alone, so it also works on a text that has mistakes.
std::string rename_files(const std::string& text, const ModelFormat::Renamer& rename);

}  // namespace myxo::agents
