#include "sim/agents/language/editing.hpp"

#include "base/text.hpp"
#include "sim/agents/language/syntax/syntax.hpp"
#include "sim/agents/language/tree/words.hpp"

namespace myxo::agents {
namespace {

std::vector<WordHelp> list_words() {
  std::vector<WordHelp> all;
  for (const std::string_view keyword :
       split("about and around bool born break breed button choice colour "
             "const continue diffuse else false field float for "
             "function global how_it_works if in int layer let load main measure mod "
             "neighbours neighbours4 nobody not of on one_per_patch "
             "open_neighbours optional or param patches repeat return seed "
             "self settle setup stable step then things_to_try title true "
             "unless until use view wall when while within world",
             ' '))
    all.push_back({std::string(keyword)});
  for (const Word& word : words_of(Spelling::model)) {
    if (!word.help.empty() && std::ranges::count(all, word.name, &WordHelp::name) == 0)
      all.push_back({word.name, word.usage(), std::string(word.help)});
  }
  return all;
}

}  // namespace

std::span<const WordHelp> words_for_editor() {
  static const std::vector<WordHelp> all = list_words();
  return all;
}

std::string rename_files(const std::string& text, const ModelFormat::Renamer& rename) {
  Diagnostics diagnostics({{"", text}});
  std::vector<Token> tokens;
  Diagnostics::attempt([&] { tokens = read_tokens(diagnostics, 0, Spelling::model); });
  const std::vector<std::string_view> views = split(text, '\n');
  std::vector<std::string> lines(views.begin(), views.end());
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    // After `=`, a text is a file to load or a picture, unless it is one of these settings.
    const bool is_value =
        i > 1 && tokens[i - 1].text == "=" &&
        !is_one_of(tokens[i - 2].text, {"title", "about", "how_it_works", "things_to_try", "unit", "effect"});
    if (!token.text.starts_with('"') || !(is_value || tokens[i - 1].text == "use")) continue;
    std::string& line = lines.at(token.where.line - 1);
    const std::string name = text_in_quotes(token);
    if (const std::string renamed = rename(name); renamed != name)
      line = replace_all(line, token.text, fmt::format("\"{}\"", renamed));
  }
  return join(lines, "\n");
}

}  // namespace myxo::agents
