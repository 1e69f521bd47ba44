#pragma once

#include "app/window/widgets/matrix_control.hpp"

namespace myxo {

// Draws the control for a vector, a matrix or a rotation.
class VectorControl {
 public:
  explicit VectorControl(ValueField& field) : field_(field), matrix_(field) {}

  ParameterEdit draw(const Parameter& parameter, float width, const ArrayKey& key);

 private:
  ParameterEdit grid(const Parameter& parameter, std::size_t columns, float width,
                     std::size_t shown = SIZE_MAX);
  ParameterEdit rotation(const Parameter& parameter, float width);

  ValueField& field_;
  MatrixControl matrix_;
  Numbers drag_start_;  // The rotation when its ball was pressed.
};

}  // namespace myxo
