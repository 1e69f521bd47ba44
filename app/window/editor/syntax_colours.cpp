#include "app/window/editor/syntax_colours.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace myxo {
namespace {

constexpr ImU32 plain = IM_COL32(214, 219, 229, 255);
constexpr ImU32 keyword = IM_COL32(198, 160, 246, 255);
constexpr ImU32 function = IM_COL32(125, 184, 255, 255);
constexpr ImU32 type = IM_COL32(110, 214, 226, 255);
constexpr ImU32 numeral = IM_COL32(245, 176, 126, 255);
constexpr ImU32 quotation = IM_COL32(166, 218, 149, 255);

constexpr auto keywords = std::to_array<std::string_view>(
    {"bool",   "break", "case",    "const",    "continue", "default", "do",     "else",
     "enum",   "false", "float",   "for",      "if",       "int",     "return", "struct",
     "switch", "true",  "typedef", "unsigned", "void",     "while"});

struct Token {
  std::size_t length = 1;
  ImU32 colour = palette::label;
};

std::size_t length_through(std::string_view text, std::string_view closing, std::size_t from) {
  const std::size_t at = text.find(closing, from);
  return at == std::string_view::npos ? text.size() : at + closing.size();
}

// A string that is not closed ends with its line.
std::size_t length_of_string(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of("\"\n", 1), text.size());
  return text.substr(end).starts_with('"') ? end + 1 : end;
}

std::size_t length_while(std::string_view text, const auto& belongs) {
  return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), belongs) - text.begin());
}

ImU32 colour_in_model(std::string_view word, bool is_called, const ModelFormat& format) {
  if (word.starts_with('#')) return numeral;
  const std::span<const WordHelp> words = format.words();
  const auto found = std::ranges::find(words, word, &WordHelp::name);
  if (found == words.end()) return is_called ? function : plain;
  return found->usage.empty() ? keyword : type;
}

Token word_at(std::string_view text, bool is_rules, const ModelFormat* model) {
  if (text.front() >= '0' && text.front() <= '9')
    return {length_while(text, [](char next) { return is_name_character(next) || next == '.'; }), numeral};
  const std::size_t length = length_while(text, is_name_character);
  const std::string_view word = text.substr(0, length);
  if (!is_rules) return {length, word == "true" || word == "false" ? numeral : plain};
  if (model != nullptr) return {length, colour_in_model(word, text.substr(length).starts_with('('), *model)};
  if (word.starts_with('#') || std::ranges::count(keywords, word) > 0) return {length, keyword};
  if (text.substr(length).starts_with('(')) return {length, function};
  return {length, word.front() >= 'A' && word.front() <= 'Z' ? type : plain};
}

Token token_at(std::string_view text, bool is_rules, const ModelFormat* model, bool begins_line) {
  // The end of the line is found only when needed, since finding it for every token would take minutes on a
  // very long line.
  const auto line = [&] { return text.substr(0, text.find('\n')); };
  if (text.starts_with(is_rules ? "//" : "#")) return {line().size(), palette::faint};
  if (is_rules && text.starts_with("/*")) return {length_through(text, "*/", 2), palette::faint};
  if (text.starts_with(R"(""")")) return {length_through(text, R"(""")", 3), quotation};
  if (text.starts_with('"'))
    return {model != nullptr ? length_through(text, "\"", 1) : length_of_string(text), quotation};
  if (!is_rules && begins_line && text.starts_with('[')) return {length_through(line(), "]", 1), function};
  if (is_name_character(text.front()) || text.starts_with('#')) return word_at(text, is_rules, model);
  // The bytes of one character must stay together.
  return {length_while(text, [](char next) { return (next & 0xC0) == 0x80; })};
}

}  // namespace

std::vector<CodeSpan> colour_code(std::string_view text, const SceneText& file) {
  const ModelFormat* model = model_format_of(file.file);
  std::vector<CodeSpan> spans;
  int line = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Token token = token_at(text.substr(at), file.is_rules, model, at == 0 || text[at - 1] == '\n');
    const std::string_view whole = text.substr(at, token.length);
    for (const std::string_view part : split(whole, '\n')) {
      if (!part.empty()) spans.push_back({line, part, token.colour});
      ++line;
    }
    --line;
    at += token.length;
  }
  return spans;
}

}  // namespace myxo
