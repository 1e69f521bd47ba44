#pragma once

#include <string_view>
#include <vector>

#include "app/window/toolkit/theme.hpp"

namespace myxo {

// A part of one line that has one colour.
struct CodeSpan {
  int line = 0;  // From 0.
  std::string_view text;
  ImU32 colour = palette::text;
};

// Returns spans that cover all of `text` except its line ends, in order. The text is rule code or else TOML.
std::vector<CodeSpan> colour_code(std::string_view text, bool is_rules);

}  // namespace myxo
