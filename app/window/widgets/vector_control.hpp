#pragma once

#include "app/window/widgets/value_field.hpp"

namespace myxo {

// Draws the control for a vector, a matrix or a rotation.
class VectorControl {
 public:
  explicit VectorControl(ValueField& field) : field_(field) {}

  ParameterEdit draw(const Parameter& parameter, float width);

 private:
  ParameterEdit grid(const Parameter& parameter, std::size_t columns, float width);
  ParameterEdit rotation(const Parameter& parameter, float width);

  ValueField& field_;
  Numbers drag_start_;  // The rotation when its ball was pressed.
};

}  // namespace myxo
