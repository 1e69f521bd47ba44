#pragma once

#include <imgui.h>

#include <array>

#include "app/window/lab.hpp"

namespace myxo {

// Draws a parameter as a row with the widget that its type calls for. An edit comes back as the text that
// `--set` would take. One that restarts the run comes back only when it is finished.
class ParameterEditor {
 public:
  using Edit = std::optional<std::string>;

  // `footnote` goes under the help.
  Edit row(const Parameter& parameter, std::string_view label, std::string_view footnote);
  // These are for parameters of the running scene, and also apply the edit. The `rows` line up their
  // controls beside the longest label, and a `cell` of a table has no label.
  void row(Lab& lab, const std::string& name, std::string_view label = {});
  void rows(Lab& lab, const std::vector<std::string>& names);
  void cell(Lab& lab, const std::string& name, float width);
  // Keeps a row that cannot have keys in line with those that can.
  static void skip_key_button(Lab& lab);
  // The parts of a row, for one that the caller lays out. The button shows only beside a changed value.
  Edit control(const Parameter& parameter, float width);
  static Edit reset_button(const Parameter& parameter);
  // The image whose Browse button has just been pressed.
  std::optional<std::string> take_wish_to_browse();

 private:
  static Edit choice(const Parameter& parameter, float width);
  static Edit example(const Parameter& parameter, float width);
  Edit number(const Parameter& parameter, float width);
  Edit slider(const Parameter& parameter, float width);
  // A `summary` stands in for a text that is too long for the field, until that is clicked.
  Edit text_field(const Parameter& parameter, float width, std::string_view summary = {});
  Edit free_text(const Parameter& parameter, float width);
  Edit colour(const Parameter& parameter, float width);
  Edit picture(const Parameter& parameter, float width);
  Edit numbers(const Parameter& parameter, float width);
  Edit grid(const Parameter& parameter, std::size_t columns, float width);
  Edit rotation(const Parameter& parameter, float width);

  float label_width_ = 0;  // Zero stands for the usual width.
  // Of the row being drawn: a text that was refused, which stays in its field so that it can be mended.
  std::optional<std::string> refused_;
  // Only one widget is in use at a time, so they all share these.
  ImGuiID typing_in_ = 0;  // A slider that has turned into a text field.
  bool wants_keyboard_ = false;
  std::string typed_;
  bool dragged_ = false;
  double dragged_share_ = 0;
  std::array<float, 3> picked_{};
  Numbers held_;  // A rotation as it was when its ball was taken hold of.
  std::optional<std::string> browsing_for_;
};

// "--set reach=9", which says how to have the same value from the command line.
std::string as_flag(const Parameter& parameter);

}  // namespace myxo
