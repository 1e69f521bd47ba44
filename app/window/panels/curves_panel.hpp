#pragma once

#include "app/window/panels/parameter_rows.hpp"
#include "app/window/widgets/curve_chart.hpp"

namespace myxo {

// Draws the curves that the open model declares. Dragging a handle edits its parameters as their rows would.
class CurvesPanel {
 public:
  CurvesPanel(OpenScene& scene, ParameterRows& rows) : scene_(scene), rows_(rows) {}

  std::vector<std::string> names() const;
  // Draws a section of the sidebar, if there are any curves.
  void draw();
  // `size` is that of the chart with its labels, without the heading.
  void draw_one(const std::string& name, ImVec2 size);

 private:
  struct Drag {
    std::string curve;
    CurveHandle handle;  // As it was when it was pressed.
    // The scales stay as they were, or the chart would move under the cursor.
    ChartScale x_axis;
    ChartScale y_axis;
    ImVec2 pressed_at;
    ImVec2 solved_for;
    std::vector<double> numbers;  // One for each of the handle's parts. Empty until the cursor has moved.
  };

  // The scene's values, with those of a drag on this curve.
  Parameters values_for(const std::string& name) const;
  // Returns the handle that is pointed at or held, if any.
  std::optional<int> follow_mouse(const std::string& name, const Chart& chart, const Curve& curve);
  void solve(Drag& drag, const Chart& chart);
  void apply(const Drag& drag, bool is_finished);

  OpenScene& scene_;
  ParameterRows& rows_;
  std::optional<Drag> drag_;
};

}  // namespace myxo
