#pragma once

#include <cfloat>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "sim/files/raster.hpp"
#include "sim/parameters/colour.hpp"
#include "sim/parameters/numbers.hpp"

namespace myxo {

// The alternative in use is the parameter's type. A string is one of a list of choices, or free text.
using Value = std::variant<bool, std::int64_t, double, std::string, Colour, Size, Numbers, Picture>;

// Formats a value as `--set` takes it.
std::string to_text(const Value& value);

// What a change of the parameter does.
enum class Effect : std::uint8_t {
  live,     // The run changes from the next step on.
  restart,  // The run changes at the next reset.
  view,     // Only the picture changes.
};

// Describes a string parameter that takes free text instead of one of a list of choices.
struct FreeText {
  // Returns the canonical spelling of a text, or throws an Error at the place.
  std::function<std::string(std::string_view, const Place&)> tidy;
  // The values that a text gives to other parameters, as "B3/S23:T64,64" does to the size and the edges.
  std::function<std::vector<std::pair<std::string, Value>>(std::string_view)> implies;
  // Presets to choose from, each a name and its text in the canonical spelling.
  std::vector<std::pair<std::string, std::string>> examples;
  // Set if the text names an entry of a catalogue. Returns a file that holds that entry alone, or an empty
  // string for no entry. What an entry implies gives way to any value that is set beside it.
  std::function<std::string(std::string_view)> entry_file;
};

struct Parameter {
  // In "trail.evaporation", the part before the dot is the owner. A model's own parameters have no owner.
  std::string name;
  Value value;
  double low = -FLT_MAX;  // The range of a number, or of each part of a value that has several.
  double high = FLT_MAX;
  std::string help;
  Effect effect = Effect::live;
  std::string unit;
  bool logarithmic = false;  // A hint for sliders.
  std::vector<std::string> choices;
  std::optional<FreeText> free_text;
  // A name and a text. If set, this parameter has an effect only while the named parameter has that value.
  std::pair<std::string, std::string> matters_when;
  // The name of a parameter that sets the same thing another way, as a count does for a density. Of the two,
  // only the one that was set last is `in_force`.
  std::string alternative;
  bool in_force = true;
  Value default_value;  // The value that the scene's file gives.
  std::string label;    // Shown in the window, if the name would not be clear to a newcomer.
  // For an array, the name of an int parameter that says how many of its rows and columns are in use.
  std::string shown;

  // Converts `given` to this parameter's type. Throws an Error at `place` if it is wrong or out of range.
  Value checked(const Value& given, const Place& place) const;
  bool names_entry() const { return free_text && free_text->entry_file; }
  bool has_range() const { return low > -FLT_MAX && high < FLT_MAX; }
};

// The one table that widgets, flags, files and validation all walk. Every value in it is valid.
class Parameters {
 public:
  // Throws an Error at `place` if the name is taken or the value is out of range.
  void add(Parameter parameter, const Place& place = {});
  // For a parameter that implies others. Whatever sets them all in order then leaves those with their own
  // values.
  void add_first(Parameter parameter);
  void remove(std::string_view name);
  void set_effect(std::string_view name, Effect effect) { entry(name, {}).effect = effect; }

  const std::vector<Parameter>& all() const { return table_; }
  const Parameter* find(std::string_view name) const;
  // These throw an Error at `place` for an unknown name, a wrong type or a value out of range.
  const Parameter& at(std::string_view name, const Place& place = {}) const;
  // Takes a name as a user types it, with any spaces and capitals.
  const Parameter& at_typed(std::string_view name, const Place& place = {}) const;
  void set(std::string_view name, const Value& value, const Place& place = {});
  void set_from_text(std::string_view name, std::string_view text, const Place& place = {});
  // Returns the parameter that chooses an entry of a catalogue, or null.
  const Parameter* entry_chooser() const;

  // Gives a parameter that is not in force the value that follows from its alternative, for display.
  void show_equivalent(std::string_view name, const Value& value);
  void make_values_default();

  bool matters(const Parameter& parameter) const;

  // Marks the few parameters that the scene invites people to try first, in order. The names are as `--set`
  // takes them.
  void mark_main(const std::vector<std::string>& names, const Place& place);
  const std::vector<std::string>& main() const { return main_; }

  template <class Type>
  const Type& get(std::string_view name) const {
    return std::get<Type>(at(name).value);
  }
  // Returns the value of an integer or real parameter.
  float number(std::string_view name) const;
  // Returns the index of the value among the choices.
  int choice(std::string_view name) const;

 private:
  Parameter& entry(std::string_view name, const Place& place);

  std::vector<Parameter> table_;
  std::vector<std::string> main_;
};

}  // namespace myxo
