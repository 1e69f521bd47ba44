#pragma once

#include <algorithm>
#include "sim/agents/language/diagnostics.hpp"

namespace myxo::agents {

// A model is written in one of two languages: that of a .model file, or the subset of C in a .cl file.
enum class Spelling : std::uint8_t { model, c };

// A name, a number or a sign. In a .model file, it may also be a text with its quotes, or a colour such as
// #ffb03a.
struct Token {
  std::string text;  // In a .model file, a name is in lower case.
  Location where;
  bool starts_line = false;
  bool follows_space = false;
};

// Leaves out the comments.
std::vector<Token> read_tokens(Diagnostics& diagnostics, int file, Spelling spelling);

bool is_name(std::string_view text);
bool is_number(std::string_view text);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace myxo::agents
