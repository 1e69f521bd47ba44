#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace myxo::agents {

// A name, a number or a sign of rule code.
struct Token {
  std::string text;
  int line = 0;
  bool starts_line = false;
  bool follows_space = false;
};

std::vector<Token> read_tokens(const std::string& file, std::string_view text);

bool is_name(std::string_view text);
bool is_number(std::string_view text);
// Higher for a sign that binds its two operands more tightly, and 0 for any other text.
int binding_of(std::string_view sign);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace myxo::agents
