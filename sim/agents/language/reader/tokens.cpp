#include "sim/agents/language/reader/tokens.hpp"

#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo::agents {
namespace {

// Macros and checks copy a word many times over.
constexpr std::size_t longest_word = 200;

bool is_digit(char character) {
  return std::isdigit(static_cast<unsigned char>(character)) != 0;
}

std::size_t sign_length(std::string_view text) {
  if (is_one_of(text.substr(0, 3), {"<<=", ">>="})) return 3;
  const bool is_pair =
      is_one_of(text.substr(0, 2), {"->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
                                    "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
  return is_pair ? 2 : 1;
}

std::size_t token_length(std::string_view text) {
  const bool number = is_number(text);
  if (!number && !is_name(text)) return sign_length(text);
  const auto continues = [&](std::size_t i) {
    const bool signs_exponent =
        (text[i] == '-' || text[i] == '+') && (text[i - 1] == 'e' || text[i - 1] == 'E');
    return is_name_character(text[i]) || (number && (text[i] == '.' || signs_exponent));
  };
  std::size_t length = 1;
  while (length < text.size() && continues(length)) ++length;
  return length;
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && is_name_character(text.front()) && !is_digit(text.front());
}

bool is_number(std::string_view text) {
  text.remove_prefix(text.starts_with('.') ? 1 : 0);
  return !text.empty() && is_digit(text.front());
}

int binding_of(std::string_view sign) {
  int binding = 1;
  for (const auto& level :
       std::initializer_list<std::initializer_list<std::string_view>>{{"||"},
                                                                      {"&&"},
                                                                      {"|"},
                                                                      {"^"},
                                                                      {"&"},
                                                                      {"==", "!="},
                                                                      {"<", ">", "<=", ">="},
                                                                      {"<<", ">>"},
                                                                      {"+", "-"},
                                                                      {"*", "/", "%"}}) {
    if (is_one_of(sign, level)) return binding;
    ++binding;
  }
  return 0;
}

std::vector<Token> read_tokens(const std::string& file, std::string_view text) {
  std::vector<Token> tokens;
  Token next{.line = 1, .starts_line = true};
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = std::min(text.find('\n'), text.size());
    } else if (text.starts_with("/*")) {
      if (text.find("*/", 2) == std::string_view::npos)
        throw Error::input({file, next.line}, "this comment never ends");
      length = text.find("*/", 2) + 2;
      next.line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n'));
      next.follows_space = true;
    } else if (text.starts_with("\\\n") || std::isspace(static_cast<unsigned char>(text.front())) != 0) {
      length = text.front() == '\\' ? 2 : 1;
      next.line += text[length - 1] == '\n' ? 1 : 0;
      next.starts_line |= text.front() == '\n';
      next.follows_space = true;
    } else {
      length = token_length(text);
      if (length > longest_word)
        throw Error::input({file, next.line},
                           fmt::format("a name or a number may have {} characters", longest_word));
      next.text = text.substr(0, length);
      tokens.push_back(next);
      next = {.line = next.line};
    }
    text.remove_prefix(length);
  }
  return tokens;
}

}  // namespace myxo::agents
