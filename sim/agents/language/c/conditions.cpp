#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "sim/agents/language/c/macros.hpp"

namespace myxo::agents {
namespace {

// The sums are unsigned, so that they wrap.
std::int64_t combine(std::string_view sign, std::int64_t left, std::int64_t right) {
  const auto bits = static_cast<std::uint64_t>(left);
  if (sign == "+") return static_cast<std::int64_t>(bits + right);
  if (sign == "-") return static_cast<std::int64_t>(bits - right);
  if (sign == "*") return static_cast<std::int64_t>(bits * right);
  if (sign == "/") return right == 0 || right == -1 ? combine("*", left, right) : left / right;
  if (sign == "%") return right == 0 || right == -1 ? 0 : left % right;
  if (sign == "<<") return left << (right & 63);
  if (sign == ">>") return left >> (right & 63);
  if (sign == "&") return left & right;
  if (sign == "|") return left | right;
  if (sign == "^") return left ^ right;
  if (sign == "&&") return left != 0 && right != 0;
  if (sign == "||") return left != 0 || right != 0;
  if (left == right) return is_one_of(sign, {"==", "<=", ">="});
  return sign == "!=" || sign.starts_with(left < right ? '<' : '>');
}

class Condition {
 public:
  Condition(Diagnostics& diagnostics, std::span<const Token> tokens, const Location& where)
      : diagnostics_(diagnostics), rest_(tokens), where_(where) {}

  bool evaluate() {
    // This also bounds the depth of brackets.
    if (rest_.size() > 1000) refuse();
    const std::int64_t result = value(0);
    if (!rest_.empty()) refuse();
    return result != 0;
  }

 private:
  [[noreturn]] void refuse() const {
    diagnostics_.refuse(where_, "this condition cannot be read",
                        "Make it of whole numbers, has(NAME), defined(NAME) and signs such as && and <.");
  }

  std::string take() {
    if (rest_.empty()) refuse();
    return std::exchange(rest_, rest_.subspan(1)).front().text;
  }

  std::int64_t operand() {
    const std::string text = take();
    if (text == "!") return operand() == 0;
    if (text == "~") return ~operand();
    if (text == "-" || text == "+") return combine(text, 0, operand());
    if (text == "(") {
      const std::int64_t inner = value(0);
      if (take() != ")") refuse();
      return inner;
    }
    if (is_name(text)) return text == "true";
    char* end = nullptr;
    const std::int64_t number = std::strtoll(text.c_str(), &end, 0);
    if (!is_number(text) || !is_one_of(end, {"", "u", "U"})) refuse();
    return number;
  }

  // Up to the first sign that binds no more tightly than `binding`.
  std::int64_t value(int binding) {
    std::int64_t left = operand();
    while (!rest_.empty() && binding_of(rest_.front().text) > binding) {
      const std::string sign = take();
      left = combine(sign, left, value(binding_of(sign)));
    }
    return left;
  }

  Diagnostics& diagnostics_;
  std::span<const Token> rest_;
  Location where_;
};

}  // namespace

int binding_of(std::string_view sign) {
  constexpr auto levels = std::to_array<std::array<std::string_view, 4>>({{"||"},
                                                                          {"&&"},
                                                                          {"|"},
                                                                          {"^"},
                                                                          {"&"},
                                                                          {"==", "!="},
                                                                          {"<", ">", "<=", ">="},
                                                                          {"<<", ">>"},
                                                                          {"+", "-"},
                                                                          {"*", "/", "%"}});
  for (std::size_t level = 0; level < levels.size() && !sign.empty(); ++level) {
    if (std::ranges::count(levels.at(level), sign) > 0) return static_cast<int>(level) + 1;
  }
  return 0;
}

bool is_true(Diagnostics& diagnostics, std::span<const Token> condition, const Location& where) {
  return Condition(diagnostics, condition, where).evaluate();
}

}  // namespace myxo::agents
