#include "sim/membranes/formats/plingua/expression_parser.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace myxo::membranes::plingua {
namespace {

using Code = Operation::Code;

struct Operator {
  std::string_view sign;
  Code code;
  int level = 0;  // A higher level binds tighter. All operators associate to the left.
};

constexpr std::array<Operator, 6> infixes{{{"+", Code::add, 1},
                                           {"-", Code::subtract, 1},
                                           {"*", Code::multiply, 2},
                                           {"/", Code::divide, 2},
                                           {"//", Code::quotient, 2},
                                           {"%", Code::remainder, 2}}};

constexpr std::array<Operator, 5> prefixes{{{"-", Code::negate},
                                            {"@log", Code::log},
                                            {"@ceil", Code::ceil},
                                            {"@floor", Code::floor},
                                            {"@round", Code::round}}};

std::optional<Operator> find(std::span<const Operator> operators, const Token& token) {
  const auto found = std::ranges::find_if(operators, [&](const Operator& it) { return token.is(it.sign); });
  return found == operators.end() ? std::nullopt : std::optional(*found);
}

std::optional<Operator> infix(const Token& token, bool is_version_5) {
  if (!token.is("^")) return find(infixes, token);
  return is_version_5 ? Operator{"^", Code::exclusive_or, 0} : Operator{"^", Code::power, 3};
}

bool is_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

Expressions ExpressionParser::expression() {
  const std::uint32_t begin = here();
  operators_from(0);
  return {begin, here()};
}

void ExpressionParser::operators_from(int level) {
  atom();
  while (true) {
    const auto found = infix(lexer_.peek_after_operand(), source_.is_version_5);
    if (!found || found->level < level) return;
    const Offset offset = lexer_.take().offset;
    operators_from(found->level + 1);
    operations_.push_back({.code = found->code, .offset = offset});
  }
}

Expressions ExpressionParser::list(std::string_view closer) {
  const std::uint32_t begin = here();
  do {
    expression();
  } while (lexer_.accept(","));
  lexer_.expect(closer);
  return {begin, here()};
}

Expressions ExpressionParser::atom() {
  const std::uint32_t begin = here();
  const Token token = lexer_.peek();
  const DepthGuard guard(depth_);
  if (depth_ > deepest_brackets) {
    source_.fail(token.offset,
                 fmt::format("this expression is nested past the limit of {}", deepest_brackets));
  }
  if (token.kind == Token::Kind::number) {
    number(lexer_.take());
  } else if (token.kind == Token::Kind::name) {
    variable(lexer_.take());
  } else if (lexer_.accept("(")) {
    expression();
    lexer_.expect(")");
  } else if (lexer_.accept("+")) {
    atom();
  } else if (const auto prefix = find(prefixes, token)) {
    lexer_.take();
    atom();
    operations_.push_back({.code = prefix->code, .offset = token.offset});
  } else {
    lexer_.fail_expecting("a number or a variable");
  }
  return {begin, here()};
}

void ExpressionParser::number(const Token& token) {
  const bool is_integer = is_digits(token.text);
  const auto value = parse_number<double>(token.text);
  if (!value) source_.fail(token.offset, fmt::format("the number {} is out of range", token.text));
  if (is_integer && *value >= 0x1p53 && !token.text.ends_with(fmt::format("{:.0f}", *value))) {
    source_.fail(token.offset, fmt::format("the number {} has too many digits to be exact", token.text));
  }
  operations_.push_back(
      {.code = is_integer ? Code::integer : Code::real, .offset = token.offset, .value = *value});
}

void ExpressionParser::variable(const Token& token) {
  std::size_t indices = 0;
  if (lexer_.peek_after_operand().is("{")) {
    lexer_.take();
    do {
      expression();
      ++indices;
    } while (lexer_.accept(","));
    lexer_.expect("}");
  }
  if (indices > longest_name) {
    source_.fail(token.offset, fmt::format("this name is past the limit of {} characters", longest_name));
  }
  operations_.push_back({Code::variable, static_cast<std::uint8_t>(token.text.size()),
                         static_cast<std::uint8_t>(indices), token.offset});
}

Name ExpressionParser::name(std::string_view what) {
  const Token token = lexer_.expect(Token::Kind::name, what);
  return {token.offset, static_cast<std::uint32_t>(token.text.size()),
          lexer_.accept("{") ? list("}") : Expressions{}};
}

Name ExpressionParser::label() {
  const Token token = lexer_.peek();
  if (token.kind == Token::Kind::number && is_digits(token.text)) return {token.offset, 0, atom()};
  if (lexer_.accept("{")) return {token.offset, 0, list("}")};
  return name("a label");
}

}  // namespace myxo::membranes::plingua
