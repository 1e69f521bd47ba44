#include "app/window/widgets/curve_chart.hpp"

#include <algorithm>
#include <cmath>

namespace myxo {
namespace {

// Each column of pixels is shaded once, so that no two pieces overlap.
void shade_under(const Chart& chart, ImVec2 from, ImVec2 to, ImU32 colour) {
  const float zero = std::clamp(chart.at(0, 0).y, chart.low.y, chart.high.y);
  const float tallest = std::max(zero - chart.low.y, chart.high.y - zero);
  const int end = static_cast<int>(std::min(to.x, chart.high.x));
  for (int column = static_cast<int>(std::max(from.x, chart.low.x)); column < end; ++column) {
    const auto x = static_cast<float>(column);
    const float y = std::lerp(from.y, to.y, std::min((x + 1 - from.x) / (to.x - from.x), 1.0F));
    const ImU32 far = faded(y < zero ? colour : palette::faint,
                            0.05F + ((y < zero ? 0.35F : 0.18F) * std::abs(y - zero) / tallest));
    const ImU32 near = faded(y < zero ? colour : palette::faint, 0.05F);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x, y}, {x + 1, zero}, far, far, near, near);
  }
}

// A level stretch becomes one piece, as many short ones would look dashed where they overlap.
void extend_line(std::vector<ImVec2>& line, ImVec2 point) {
  if (line.size() >= 2 && line.back().y == point.y && line[line.size() - 2].y == point.y) line.pop_back();
  line.push_back(point);
}

}  // namespace

void fit_scales(Chart& chart, const Curve& curve) {
  std::vector<double> heights{0};
  for (const glm::dvec2& point : curve.points) heights.push_back(point.y);
  for (const CurveHandle& handle : curve.handles) heights.push_back(handle.place.y);
  const auto [low, high] = curve.y_range.value_or(finite_range(heights));
  const double rows = std::max((chart.high.y - chart.low.y) / scaled(30), 2.0F);
  chart.x_axis = ChartScale::over(curve.points.front().x, curve.points.back().x,
                                  std::max((chart.high.x - chart.low.x) / scaled(50), 1.0F));
  chart.y_axis = curve.y_range ? ChartScale::over(low, high, rows) : ChartScale::around(low, high, rows);
}

void draw_curve(const Chart& chart, const Curve& curve, ImU32 colour) {
  chart.draw_y_axis([&](double tick) { return chart.y_axis.label(tick); });
  chart.draw_x_axis(true);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float margin = scaled(3);
  canvas.PushClipRect({chart.low.x, chart.low.y - margin}, {chart.high.x + 1, chart.high.y + margin}, true);
  const auto pixel_of = [&](glm::dvec2 point) {
    const ImVec2 pixel = chart.at(point.x, point.y);
    return ImVec2(std::clamp(pixel.x, chart.low.x - margin, chart.high.x + margin),
                  std::clamp(pixel.y, chart.low.y - (2 * margin), chart.high.y + (2 * margin)));
  };
  std::vector<double> heights(curve.points.size());
  std::ranges::transform(curve.points, heights.begin(), [](glm::dvec2 point) { return point.y; });
  for (const auto& [first, end] : unbroken_series(heights)) {
    std::vector<ImVec2> line;
    for (std::size_t i = first; i < end; ++i) extend_line(line, pixel_of(curve.points[i]));
    for (std::size_t i = 1; i < line.size(); ++i) shade_under(chart, line[i - 1], line[i], colour);
    for (std::size_t i = 1; i < line.size(); ++i) draw_piece_of_line(line[i - 1], line[i], colour);
  }
  canvas.PopClipRect();
}

ImVec2 place_on(const Chart& chart, const CurveHandle& handle) {
  const ImVec2 pixel = chart.at(handle.place.x, handle.place.y);
  return {std::clamp(pixel.x, chart.low.x, chart.high.x), std::clamp(pixel.y, chart.low.y, chart.high.y)};
}

void draw_handle(const Chart& chart, const CurveHandle& handle, ImU32 colour, bool is_highlighted) {
  const ImVec2 pixel = place_on(chart, handle);
  const ImVec2 middle(pixel.x + 0.5F, pixel.y + 0.5F);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (is_highlighted) canvas.AddCircleFilled(middle, scaled(11), faded(colour, 0.25F));
  canvas.AddCircleFilled(middle, scaled(7), palette::panel);
  canvas.AddCircleFilled(middle, scaled(5), palette::text);
  canvas.AddCircleFilled(middle, scaled(3), is_highlighted ? palette::text : colour);
}

}  // namespace myxo
