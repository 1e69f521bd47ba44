#include "app/window/editor/syntax_colours.hpp"

#include <algorithm>

namespace myxo {
namespace {

namespace syntax {

constexpr ImU32 plain = IM_COL32(214, 219, 229, 255);
constexpr ImU32 keyword = IM_COL32(198, 160, 246, 255);
constexpr ImU32 function = IM_COL32(125, 184, 255, 255);
constexpr ImU32 built_in = IM_COL32(110, 214, 226, 255);
constexpr ImU32 numeral = IM_COL32(245, 176, 126, 255);
constexpr ImU32 quotation = IM_COL32(166, 218, 149, 255);

}  // namespace syntax

ImU32 colour_of_name(const ScannedCode& code, const CodeToken& token) {
  const Language& language = code.language();
  const std::string_view name = code.text_of(token);
  const auto word = std::ranges::find_if(
      language.words, [&](const WordHelp& it) { return code.is_same_name(it.name, name); });
  const bool is_called = code.text()[token.end] == '(';
  if (word != language.words.end() && word->is_keyword) return syntax::keyword;
  if (language.has_tables) return syntax::plain;
  // In C, a variable may have the name of a function.
  if (word != language.words.end() && (is_called || !language.capitalises_types)) return syntax::built_in;
  if (is_called) return syntax::function;
  if (language.capitalises_types && name.front() >= 'A' && name.front() <= 'Z') return syntax::built_in;
  const bool is_label = token.begin > 0 && code.text()[token.begin - 1] == '\'';
  return is_label ? syntax::quotation : syntax::plain;
}

}  // namespace

ImU32 colour_of_token(const ScannedCode& code, const CodeToken& token) {
  switch (token.kind) {
    case CodeToken::Kind::comment:
      return palette::faint;
    case CodeToken::Kind::quotation:
      return syntax::quotation;
    case CodeToken::Kind::number:
      return syntax::numeral;
    case CodeToken::Kind::heading:
      return syntax::function;
    case CodeToken::Kind::name:
      return colour_of_name(code, token);
    default:
      return palette::label;
  }
}

ImU32 colour_of_word(const WordHelp& word) {
  if (word.is_keyword) return syntax::keyword;
  return word.usage.empty() ? syntax::plain : syntax::built_in;
}

}  // namespace myxo
