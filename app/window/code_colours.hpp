#pragma once

#include <string_view>
#include <vector>

#include "app/window/theme.hpp"

namespace myxo {

// A stretch of one line that has one colour.
struct CodeSpan {
  int line = 0;  // From 0.
  std::string_view text;
  ImU32 colour = palette::text;
};

// Covers the whole of `text` but its line ends, in order. It is rule code, or else TOML.
std::vector<CodeSpan> colour_code(std::string_view text, bool is_rules);

}  // namespace myxo
