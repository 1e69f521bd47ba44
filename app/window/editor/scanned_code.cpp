#include "app/window/editor/scanned_code.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace myxo {
namespace {

using TokenKind = CodeToken::Kind;

const Language& toml_language() {
  static const Language toml{
      .extension = ".toml",
      .line_comment = "#",
      .has_tables = true,
      .ignores_case = true,
      .words = {{"title", R"(title = "Moths")", "The name that the window shows."},
                {"about", R"(about = "...")", "The description that the window shows."},
                {"extends", R"(extends = "scene")", "The built-in scene or the file to start from."},
                {"main", R"(main = ["name"])", "The parameters to try first."},
                {"rules", R"(rules = "file.cl")", "A file of rules in C."},
                {"phases", R"(phases = ["rule", "diffuse"])", "The order of the parts of a step."},
                {.name = "true", .is_keyword = true},
                {.name = "false", .is_keyword = true}}};
  return toml;
}

std::size_t length_through(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t at = text.find(closing, from);
  return at == std::string_view::npos ? text.size() : at + closing.size();
}

std::size_t length_while(std::string_view text, const auto& belongs) {
  return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), belongs) - text.begin());
}

// A quotation that is not closed ends with its line, if it may not span lines.
std::size_t length_of_quotation(std::string_view text, const Language& language) {
  if (language.quotes_span_lines) return length_through(text, "\"", 1);
  if (language.has_tables && (text.starts_with(R"(""")") || text.starts_with("'''")))
    return length_through(text, text.substr(0, 3), 3);
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '\n') return at;
    if (text[at] == text.front()) return at + 1;
    if (text[at] == '\\' && text.front() == '"') ++at;
  }
  return text.size();
}

// Only a parser could be sure. A division follows an operand, and its statement usually ends on its line.
bool looks_like_division(std::string_view before, std::string_view rest) {
  const std::size_t last = before.find_last_not_of(" \t");
  return last != std::string_view::npos &&
         (is_name_character(before[last]) || before[last] == ')' || before[last] == '}') &&
         rest.substr(std::min(rest.find_first_of(";\n"), rest.size())).starts_with(';');
}

std::pair<TokenKind, std::size_t> next_token(std::string_view before, std::string_view text,
                                             const Language& language) {
  // The end of the line is found only when needed, since finding it for every token would take minutes on a
  // very long line.
  const auto line = [&] { return text.substr(0, text.find('\n')); };
  const auto is_blank = [](char next) { return next == ' ' || next == '\t' || next == '\n'; };
  const char first = text.front();
  if (is_blank(first)) return {TokenKind::space, length_while(text, is_blank)};
  if (text.starts_with(language.line_comment)) {
    if (language.line_comment_divides && looks_like_division(before, text))
      return {TokenKind::sign, language.line_comment.size()};
    return {TokenKind::comment, line().size()};
  }
  if (language.has_block_comments && text.starts_with("/*"))
    return {TokenKind::comment, length_through(text, "*/", 2)};
  if (first == '"' || (language.has_tables && first == '\''))
    return {TokenKind::quotation, length_of_quotation(text, language)};
  if (language.has_tables && first == '[' && (before.empty() || before.back() == '\n'))
    return {TokenKind::heading, length_through(line(), "]", 1)};
  if ((first >= '0' && first <= '9') || (first != 0 && first == language.colour_sign)) {
    // Two dots are a range, as in 0..count.
    const std::size_t length =
        length_while(text, [](char next) { return is_name_character(next) || next == '.'; });
    return {TokenKind::number, std::min(length, text.substr(0, length).find(".."))};
  }
  if (is_name_character(first) || (first != 0 && first == language.word_sign))
    return {TokenKind::name, length_while(text, is_name_character)};
  // The bytes of one character must stay together.
  return {TokenKind::sign, length_while(text, [](char next) { return (next & 0xC0) == 0x80; })};
}

}  // namespace

const Language& language_of(const SceneText& file) {
  // A file of rules in C may have any name.
  const Language* own =
      language_with(file.is_rules && !is_model_file(file.file) ? ".cl" : extension_of(file.file));
  return own != nullptr ? *own : toml_language();
}

ScannedCode::ScannedCode(std::string text, const Language& language)
    : text_(std::move(text)), language_(&language) {
  const std::string_view all = text_;
  for (std::size_t at = 0; at < all.size(); at = tokens_.back().end) {
    const auto [kind, length] = next_token(all.substr(0, at), all.substr(at), language);
    tokens_.push_back({kind, at, at + length});
  }
}

std::string_view ScannedCode::text_of(const CodeToken& token) const {
  return std::string_view(text_).substr(token.begin, token.end - token.begin);
}

const CodeToken* ScannedCode::token_at(std::size_t position) const {
  const auto found = std::ranges::upper_bound(tokens_, position, {}, &CodeToken::end);
  return found != tokens_.end() ? &*found : nullptr;
}

const CodeToken* ScannedCode::name_before(std::size_t cursor) const {
  const CodeToken* token = cursor > 0 ? token_at(cursor - 1) : nullptr;
  return token != nullptr && token->kind == TokenKind::name ? token : nullptr;
}

bool ScannedCode::is_same_name(std::string_view one, std::string_view other) const {
  return one.size() == other.size() &&
         (language_->ignores_case ? lower_case(one) == lower_case(other) : one == other);
}

std::optional<std::size_t> ScannedCode::partner_of(const CodeToken& bracket) const {
  constexpr std::string_view pairs = "()[]{}";
  const std::size_t own = pairs.find(text_[bracket.begin]);
  if (bracket.kind != TokenKind::sign || own == std::string_view::npos) return std::nullopt;
  int depth = 0;
  for (std::ptrdiff_t index = &bracket - tokens_.data(); index >= 0 && index < std::ssize(tokens_);
       index += own % 2 == 0 ? 1 : -1) {
    const CodeToken& token = tokens_[index];
    if (token.kind != TokenKind::sign) continue;
    depth += int{text_[token.begin] == pairs[own]} - int{text_[token.begin] == pairs[own ^ 1U]};
    if (depth == 0) return token.begin;
  }
  return std::nullopt;
}

std::optional<std::pair<std::size_t, std::size_t>> ScannedCode::brackets_at(std::size_t cursor) const {
  for (const CodeToken* token : {token_at(cursor), cursor > 0 ? token_at(cursor - 1) : nullptr}) {
    if (token == nullptr) continue;
    if (const std::optional<std::size_t> partner = partner_of(*token))
      return std::pair(token->begin, *partner);
  }
  return std::nullopt;
}

const CodeToken* ScannedCode::open_parenthesis(std::size_t cursor) const {
  const CodeToken* last = cursor > 0 ? token_at(cursor - 1) : nullptr;
  int depth = 0;
  for (std::ptrdiff_t index = last != nullptr ? last - tokens_.data() : -1; index >= 0; --index) {
    const CodeToken& token = tokens_[index];
    if (token.kind != TokenKind::sign) continue;
    const char sign = text_[token.begin];
    if (sign == '{' || sign == '}' || sign == ';') break;
    depth += int{sign == ')'} - int{sign == '('};
    if (depth < 0) return &token;
  }
  return nullptr;
}

}  // namespace myxo
