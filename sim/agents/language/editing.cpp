#include "sim/agents/language/editing.hpp"

#include "base/text.hpp"
#include "sim/agents/language/syntax/syntax.hpp"

namespace myxo::agents {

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
