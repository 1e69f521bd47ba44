#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// What a control returns: the parameter's new value as the text that `--set` would take, or nothing.
using ParameterEdit = std::optional<std::string>;

// Returns a flag such as "--set reach=9", which gives the same value from the command line.
std::string as_flag(const Parameter& parameter);

// Draws sliders and text fields. Only one is in use at a time, so one object serves any number of them.
class ValueField {
 public:
  // Draws a slider if the parameter's range suits one, and otherwise a text field.
  ParameterEdit number(const Parameter& parameter, float width);
  // A `summary` is shown in place of the text until the field is clicked. A `refused` text takes the place of
  // the parameter's value, so that the user can mend it.
  ParameterEdit text_field(const Parameter& parameter, float width, std::string_view summary = {},
                           const std::optional<std::string>& refused = {});
  // Gives the keyboard to the number that is next drawn under the present ID.
  void begin_typing();

 private:
  ParameterEdit slider(const Parameter& parameter, float width);

  ImGuiID typing_in_ = 0;  // The slider that has turned into a text field.
  bool wants_keyboard_ = false;
  std::string typed_;
  bool dragged_ = false;
  double dragged_fraction_ = 0;
};

}  // namespace myxo
