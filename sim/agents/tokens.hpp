#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace myxo {

// A name, a number or a single sign of rule code.
struct Token {
  std::string before;  // The blank space in front of it, where comments have left only their line ends.
  std::string text;
  int line = 0;
  bool starts_line = false;
};

std::vector<Token> read_tokens(const std::string& file, std::string_view text);

bool is_name(std::string_view text);
bool is_number(std::string_view text);

}  // namespace myxo
