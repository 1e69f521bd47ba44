#pragma once

#include "sim/scene/scene_file.hpp"

// The lines of a take or a timeline, which a scene file holds as one text.
namespace myxo {

// Words are separated by spaces, and a word that contains a space is in double quotes. A word that begins
// with # begins a comment.
struct ScriptLine {
  std::vector<std::string> words;
  Place place;

  Error error(const std::string& cause, const std::string& advice = {}) const {
    return Error::input(place, cause, advice);
  }
  // Parses a number, and refuses one out of range. `what` names it in the error.
  double number(std::string_view word, std::string_view what, double low, double high) const;
};

// Reads a setting that may be missing, and refuses a number below 0 or above `high`.
double number_or_zero(const Setting* setting, double high);

// Skips the lines that have no words.
void for_each_line(const Setting& setting, const std::function<void(const ScriptLine&)>& read);

// Puts a text in double quotes, as one word that is safe inside TOML's ''' quotes.
std::string as_quoted_word(const std::string& text);
// Formats NAME=VALUE as one word, in quotes if it needs them.
std::string as_word(const std::string& name, const Value& value);
// Formats a value alone in the same way.
std::string as_word(const Value& value);
// Reads NAME=VALUE into `table`. It refuses a parameter, or a value, that would restart the run.
const Parameter& assign(Parameters& table, const std::string& word, const ScriptLine& line);

}  // namespace myxo
