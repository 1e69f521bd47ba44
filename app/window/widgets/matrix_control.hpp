#pragma once

#include <climits>

#include "app/window/widgets/value_field.hpp"

namespace myxo {

// What a model says about the rows and columns of an array.
struct ArrayKey {
  int shown = INT_MAX;  // How many of each are in use.
  std::vector<Colour> colours;
};

// Draws a matrix as a grid of coloured cells. A drag changes a cell, and a click opens it for typing.
class MatrixControl {
 public:
  explicit MatrixControl(ValueField& field) : field_(field) {}

  // A small matrix is better shown as a slider for each number.
  static bool suits(const Parameter& parameter, const ArrayKey& key);
  // The buttons take `width` of the present row, and the grid goes under it.
  ParameterEdit draw(const Parameter& parameter, const ArrayKey& key, float width);

 private:
  ParameterEdit grid(const Parameter& parameter, const ArrayKey& key, int& selected);
  // Follows the mouse on the last item, and returns the value to show there.
  double follow_drag(const Parameter& parameter, double value);
  ParameterEdit selected_cell(const Parameter& parameter, const ArrayKey& key, int selected);

  ValueField& field_;
  bool is_dragged_ = false;
  double dragged_value_ = 0;  // Before it is rounded.
  bool was_clicked_ = false;
};

}  // namespace myxo
