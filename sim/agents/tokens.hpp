#pragma once

#include <functional>
#include <optional>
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
  bool is_in_doubt = false;  // It stands inside an #if that only the compiler can decide.
};

std::vector<Token> read_tokens(const std::string& file, std::string_view text);

// Removes, but for their line ends, the tokens in the false branches of `#if has(NAME)`, `#if !has(NAME)`,
// `#if 0` and `#if 1`. `has` gives nothing for a name that it cannot judge.
using Declared = std::function<std::optional<bool>(const std::string&)>;
void drop_false_branches(std::vector<Token>& tokens, const Declared& has);

bool is_name(std::string_view text);
bool is_number(std::string_view text);

}  // namespace myxo
