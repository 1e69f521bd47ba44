#include "studio/script/script_line.hpp"

#include <iomanip>
#include <sstream>

#include "base/text.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

// Spaces around = and next to a comma do not separate words.
bool joins(const std::string& word, const std::string& next) {
  return word.ends_with(',') || next.starts_with(',') || word.ends_with('=') || next.starts_with('=');
}

bool needs_quotes(const std::string& word) {
  return word.find_first_of(" \t\"'") != std::string::npos || joins(word, "");
}

std::string text_in_script(const Value& value) {
  const auto* picture = std::get_if<Picture>(&value);
  return picture != nullptr && picture->pixels ? std::filesystem::absolute(to_text(value)).string()
                                               : to_text(value);
}

}  // namespace

double ScriptLine::number(std::string_view word, std::string_view what, double low, double high) const {
  const std::optional<double> number = parse_number<double>(word);
  if (number && *number >= low && *number <= high) return *number;
  throw error(
      fmt::format("{} must be a number from {:g} to {:g}, not '{}'", what, low, high, first_bytes(word, 40)));
}

double number_or_zero(const Setting* setting, double high) {
  if (setting == nullptr) return 0;
  return ScriptLine{.place = setting->place}.number(to_text(setting->value()), setting->key, 0, high);
}

void for_each_line(const Setting& setting, const std::function<void(const ScriptLine&)>& read) {
  ScriptLine line{.place = setting.place};
  std::istringstream stream;
  for (const std::string_view text : split(setting.text(), '\n')) {
    stream.clear();
    stream.str(std::string(text));
    line.words.clear();
    bool was_quoted = true;
    for (std::string word; (stream >> std::ws).good();) {
      const bool is_quoted = stream.peek() == '"';
      if (!(stream >> std::quoted(word))) throw line.error("a quotation mark is not closed");
      if (!was_quoted && joins(line.words.back(), is_quoted ? "" : word)) {
        line.words.back() += word;
      } else if (!is_quoted && word.starts_with('#')) {
        break;
      } else {
        line.words.push_back(word);
      }
      was_quoted = is_quoted;
    }
    if (!line.words.empty()) read(line);
    ++line.place.line;
  }
}

std::string as_quoted_word(const std::string& text) {
  std::ostringstream quoted;
  quoted << std::quoted(text);
  return replace_all(quoted.str(), "'", "\\'");
}

std::string as_word(const std::string& name, const Value& value) {
  const std::string word = name + "=" + text_in_script(value);
  return needs_quotes(word) ? as_quoted_word(word) : word;
}

std::string as_word(const Value& value) {
  const std::string word = text_in_script(value);
  return word.empty() || word.starts_with('#') || joins("", word) || needs_quotes(word) ? as_quoted_word(word)
                                                                                        : word;
}

const Parameter& assign(Parameters& table, const std::string& word, const ScriptLine& line) {
  const std::size_t equals = word.find('=');
  if (equals == std::string::npos)
    throw line.error(fmt::format("expected NAME=VALUE, not '{}'", first_bytes(word, 40)));
  const Parameter& parameter = table.at(lower_case(word.substr(0, equals)), line.place);
  std::string text = word.substr(equals + 1);
  if (std::holds_alternative<Picture>(parameter.value) && !text.empty())
    text = (Path(line.place.file).parent_path() / text).lexically_normal();

  const std::optional<Parameters> before = parameter.free_text ? std::optional(table) : std::nullopt;
  table.set_from_text(parameter.name, text, line.place);
  if (parameter.effect == Effect::restart || (before && needs_restart(*before, table))) {
    throw line.error(fmt::format("{} would restart the run, so it cannot be set during one", word),
                     "Set it in the scene itself.");
  }
  return parameter;
}

}  // namespace myxo
