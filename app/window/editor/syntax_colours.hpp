#pragma once

#include <string_view>
#include <vector>

#include "app/window/toolkit/theme.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

// A part of one line that has one colour.
struct CodeSpan {
  int line = 0;  // From 0.
  std::string_view text;
  ImU32 colour = palette::text;
};

// Returns spans that cover all of `text` except its line ends, in order. The file says which language it is
// in.
std::vector<CodeSpan> colour_code(std::string_view text, const SceneText& file);

}  // namespace myxo
