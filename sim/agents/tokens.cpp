#include "sim/agents/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

bool is_digit(char character) {
  return std::isdigit(static_cast<unsigned char>(character)) != 0;
}

std::size_t token_length(std::string_view text) {
  const bool number = is_number(text);
  if (!number && !is_name(text)) return 1;
  const auto continues = [&](std::size_t i) {
    const bool signs_exponent =
        (text[i] == '-' || text[i] == '+') && (text[i - 1] == 'e' || text[i - 1] == 'E');
    return is_name_character(text[i]) || (number && (text[i] == '.' || signs_exponent));
  };
  std::size_t length = 1;
  while (length < text.size() && continues(length)) ++length;
  return length;
}

std::optional<bool> judge(std::string_view condition, const Declared& has) {
  if (condition == "0" || condition == "1") return condition == "1";
  const bool negated = condition.starts_with('!');
  condition.remove_prefix(negated ? 1 : 0);
  if (!condition.starts_with("has(") || !condition.ends_with(')')) return std::nullopt;
  const std::string name(condition.substr(4, condition.size() - 5));
  const std::optional<bool> is_declared =
      std::ranges::all_of(name, is_name_character) ? has(name) : std::nullopt;
  return is_declared ? std::optional(*is_declared != negated) : std::nullopt;
}

}  // namespace

bool is_name(std::string_view text) {
  return !text.empty() && is_name_character(text.front()) && !is_digit(text.front());
}

bool is_number(std::string_view text) {
  return is_digit(text.front()) || (text.size() > 1 && text.front() == '.' && is_digit(text[1]));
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
      const auto lines = std::ranges::count(text.substr(0, length), '\n');
      next.before += ' ' + std::string(lines, '\n');
      next.line += static_cast<int>(lines);
    } else if (text.starts_with("\\\n") || std::isspace(static_cast<unsigned char>(text.front())) != 0) {
      length = text.front() == '\\' ? 2 : 1;
      next.before += text.substr(0, length);
      next.line += text[length - 1] == '\n' ? 1 : 0;
      next.starts_line |= text.front() == '\n';
    } else {
      length = token_length(text);
      next.text = text.substr(0, length);
      tokens.push_back(next);
      next = {.line = next.line};
    }
    text.remove_prefix(length);
  }
  return tokens;
}

void drop_false_branches(std::vector<Token>& tokens, const Declared& has) {
  std::vector<Token> kept;
  std::vector<std::optional<bool>> branches;  // Whether each open one is taken.
  std::string blank;
  for (auto line = tokens.begin(); line != tokens.end();) {
    const auto end =
        std::find_if(line + 1, tokens.end(), [](const Token& token) { return token.starts_line; });
    const std::string word = line->text == "#" && line + 1 != end ? line[1].text : "";
    const bool steers = word.starts_with("if") || word.starts_with("el") || word == "endif";
    if (word.starts_with("if")) {
      std::string condition;
      for (auto token = line + 2; token != end; ++token) condition += token->text;
      branches.push_back(word == "if" ? judge(condition, has) : std::nullopt);
    } else if (steers && !branches.empty()) {
      const std::optional<bool> before = branches.back();
      branches.pop_back();
      if (word != "endif")
        branches.push_back(word == "else" && before ? std::optional(!*before) : std::nullopt);
    }
    for (; line != end; ++line) {
      blank += line->before;
      if (!steers && std::ranges::count(branches, std::optional(false)) > 0) continue;
      line->before = std::exchange(blank, {});
      line->is_in_doubt = std::ranges::count(branches, std::optional<bool>()) > 0;
      kept.push_back(std::move(*line));
    }
  }
  tokens = std::move(kept);
}

}  // namespace myxo
