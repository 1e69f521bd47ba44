#include "sim/agents/language/reader/cursor.hpp"

#include <bit>
#include <cstdlib>

#include "base/text.hpp"
#include "sim/agents/language/reader/rule_text.hpp"

namespace myxo::agents {

Cursor::Cursor(std::string file, std::vector<Token> tokens)
    : file_(std::move(file)), tokens_(std::move(tokens)) {
  check_signs();
  tokens_.push_back({"", tokens_.empty() ? 1 : tokens_.back().line});
}

// These mistakes would otherwise show as some other, further on.
void Cursor::check_signs() const {
  std::vector<const Token*> open;
  for (const Token& token : tokens_) {
    if (token.text == "double")
      refuse(token, "rules cannot use double, which not every device has", "Use float.");
    if (is_one_of(token.text, {"\"", "'"})) refuse(token, "rules cannot hold text in quotes");
    if (static_cast<unsigned char>(token.text.front()) > 127)
      refuse(token, "outside comments, rules may hold only plain letters, digits and signs");
    if (token.text == "{") open.push_back(&token);
    if (token.text == "}" && open.empty()) refuse(token, "this '}' closes nothing");
    if (token.text == "}") open.pop_back();
  }
  if (!open.empty()) refuse(*open.front(), "this '{' is never closed");
}

const Token& Cursor::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

std::size_t Cursor::count_arguments() const {
  std::size_t count = at(")", 1) ? 0 : 1;
  for (std::size_t i = 1, depth = 1; depth > 0; ++i) {
    if (at(";", i) || at("", i)) refuse("this '(' is never closed");
    if (at("(", i)) ++depth;
    if (at(")", i)) --depth;
    if (depth == 1 && at(",", i)) ++count;
  }
  return count;
}

const Token& Cursor::skip() {
  const Token& token = peek();
  for (; line_ < token.line; ++line_) code_ += '\n';
  ++next_;
  return token;
}

const Token& Cursor::take() {
  const Token& token = skip();
  write(is_name(token.text)     ? RuleText::prefixed(token.text)
        : is_number(token.text) ? spelt_number(token)
                                : token.text);
  return token;
}

const Token& Cursor::take_name() {
  if (!is_name(peek().text) || RuleText::is_keyword(peek().text)) refuse_unexpected("a name");
  return take();
}

bool Cursor::accept(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

void Cursor::expect(std::string_view text) {
  if (!accept(text)) refuse_unexpected(fmt::format("'{}'", text));
}

void Cursor::write(std::string_view code) {
  // A check repeats the array that it is about, so arrays within arrays' indices can multiply.
  if (code_.size() > 8'000'000) refuse("the rules come to too much code");
  code_.append(code) += ' ';
}

void Cursor::write_before(std::size_t size, std::string_view code) {
  code_.insert(code_.find_first_not_of('\n', size), code);
}

std::string Cursor::code_since(std::size_t size) const {
  return replace_all(code_.substr(size), "\n", " ");
}

void Cursor::refuse(const std::string& cause, const std::string& advice) const {
  refuse(peek(), cause, advice);
}

void Cursor::refuse(const Token& token, const std::string& cause, const std::string& advice) const {
  throw Error::input({file_, token.line}, cause, advice);
}

void Cursor::refuse_unexpected(std::string_view wanted) const {
  if (at("")) refuse("the file ends in the middle of a declaration");
  // What is missing at the end of a line is that line's mistake.
  const Token& last = tokens_[std::max<std::size_t>(next_, 1) - 1];
  if (last.line < peek().line && wanted.starts_with('\''))
    refuse(last, fmt::format("expected {} after '{}'", wanted, last.text));
  refuse(fmt::format("expected {}, not '{}'", wanted, peek().text));
}

std::string Cursor::spelt_number(const Token& token) const {
  const std::string& text = token.text;
  if (lower_case(text).starts_with("0x") || text.find_first_of(".eE") == std::string::npos) {
    char* end = nullptr;
    if (std::strtoull(text.c_str(), &end, 0) > UINT32_MAX || !is_one_of(end, {"", "u", "U"}))
      refuse(token, fmt::format("{} is not a whole number of 32 bits", text));
    return text;
  }
  // Compilers disagree on how to round a decimal that lies midway between two floats, so they get bits.
  const auto value = parse_number<float>(text.substr(0, text.find_last_not_of("fF") + 1));
  if (!value) refuse(token, fmt::format("{} is not a number that a float can hold", text));
  return fmt::format("float_from({}u)", std::bit_cast<std::uint32_t>(*value));
}

}  // namespace myxo::agents
