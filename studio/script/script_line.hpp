#pragma once

#include "sim/scene/scene_file.hpp"

// The lines of a take or a timeline, which a scene file holds as one text.
namespace myxo {

// Words are parted by spaces, and one that holds any is in double quotes. A word that starts with # starts a
// comment.
struct ScriptLine {
  std::vector<std::string> words;
  Place place;

  Error error(const std::string& cause, const std::string& advice = {}) const {
    return Error::input(place, cause, advice);
  }
  // Refuses anything but a number in this range. `what` names it.
  double number(std::string_view word, std::string_view what, double low, double high) const;
};

// Leaves out those without a word.
void for_each_line(const Setting& setting, const std::function<void(const ScriptLine&)>& read);

// NAME=VALUE as one word, which may stand in TOML's ''' quotes.
std::string as_word(const std::string& name, const Value& value);
// Reads such a word into `table`. It refuses a parameter, or a value, that would restart the run.
const Parameter& assign(Parameters& table, const std::string& word, const ScriptLine& line);

}  // namespace myxo
