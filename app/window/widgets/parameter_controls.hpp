#pragma once

#include <array>

#include "app/window/widgets/vector_control.hpp"

namespace myxo {

// Draws a parameter with the control that its type calls for, and returns any edit without applying it. An
// edit that would restart the run is returned only when the drag or the typing is finished.
class ParameterControls {
 public:
  ParameterControls() = default;
  ParameterControls(const ParameterControls&) = delete;
  ParameterControls& operator=(const ParameterControls&) = delete;
  ~ParameterControls() = default;

  // Draws a label, a reset button and the control. `footnote` goes in the tooltip, a `label_width` of zero
  // stands for the usual one, and a `refused` text stays in its field with a red border.
  ParameterEdit row(const Parameter& parameter, std::string_view label, std::string_view footnote,
                    float label_width = 0, const std::optional<std::string>& refused = {},
                    const ArrayKey& key = {});
  // These are the parts of a row, for a caller that lays it out. The button shows only beside a changed
  // value.
  ParameterEdit control(const Parameter& parameter, float width,
                        const std::optional<std::string>& refused = {}, const ArrayKey& key = {});
  static ParameterEdit reset_button(const Parameter& parameter);
  // Returns the name of the picture parameter whose Browse button has just been pressed.
  std::optional<std::string> take_browse_request();

 private:
  ParameterEdit free_text(const Parameter& parameter, float width, const std::optional<std::string>& refused);
  ParameterEdit colour(const Parameter& parameter, float width);
  ParameterEdit picture(const Parameter& parameter, float width);

  ValueField field_;
  VectorControl vectors_{field_};
  std::array<float, 3> picked_{};
  std::optional<std::string> browse_request_;
};

}  // namespace myxo
