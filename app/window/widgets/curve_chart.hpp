#pragma once

#include "app/window/widgets/chart.hpp"
#include "sim/interfaces/curve.hpp"

namespace myxo {

// Gives a chart the scales that show the whole curve and its handles.
void fit_scales(Chart& chart, const Curve& curve);
// Draws the axes and the line, and shades the area between the line and 0.
void draw_curve(const Chart& chart, const Curve& curve, ImU32 colour);
// Where a handle is drawn. One that lies outside the chart waits at its edge.
ImVec2 place_on(const Chart& chart, const CurveHandle& handle);
void draw_handle(const Chart& chart, const CurveHandle& handle, ImU32 colour, bool is_highlighted);

}  // namespace myxo
