#include "app/window/panels/curves_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/window/panels/chart_frame.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "base/text.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {
namespace {

constexpr const char* curves_icon = "\uf1fe";
constexpr std::array curve_colours{palette::accent, palette::caution, palette::note};
constexpr float curve_height = 94;
constexpr float handle_reach = 9;

std::string reading_of_handle(const CurveHandle& handle, const Parameters& values) {
  std::vector<std::string> parts;
  parts.reserve(handle.parts.size());
  for (const ParameterPart& part : handle.parts)
    parts.push_back(fmt::format("{} {}", as_label(part.text(values)), readable(part.value_in(values))));
  return join(parts, ", ");
}

std::string reading_under_cursor(const Chart& chart, const Curve& curve) {
  const double x = chart.x_under_cursor();
  const glm::dvec2 point =
      *std::ranges::min_element(curve.points, {}, [&](glm::dvec2 it) { return std::abs(it.x - x); });
  return fmt::format("{:.3g} at {} {:.3g}", point.y + 0.0, lower_case(as_label(curve.variable)), point.x);
}

}  // namespace

std::vector<std::string> CurvesPanel::names() const {
  const Statistics* statistics = scene_.simulation().statistics();
  return statistics != nullptr ? statistics->curve_names() : std::vector<std::string>();
}

void CurvesPanel::draw() {
  const std::vector<std::string> all = names();
  if (all.empty() || !widgets::section(curves_icon, "Curves", true)) return;
  for (const std::string& name : all)
    draw_one(name, {ImGui::GetContentRegionAvail().x, scaled(curve_height)});
}

Parameters CurvesPanel::values_for(const std::string& name) const {
  Parameters values = scene_.parameters();
  for (std::size_t i = 0; drag_ && drag_->curve == name && i < drag_->numbers.size(); ++i)
    drag_->handle.parts[i].set_in(values, drag_->numbers[i]);
  return values;
}

void CurvesPanel::draw_one(const std::string& name, ImVec2 size) {
  const std::vector<std::string> all = names();
  const ImU32 colour = curve_colours.at((std::ranges::find(all, name) - all.begin()) % curve_colours.size());
  // A drag is also over if its handle or its scene has gone.
  if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) drag_.reset();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float top = corner.y + ImGui::GetTextLineHeight();
  const ImVec2 end(corner.x + size.x, top + size.y);
  const bool is_dragged = drag_ && drag_->curve == name;
  if (!is_dragged && !ImGui::IsRectVisible(corner, end)) return ImGui::Dummy({size.x, end.y - corner.y});

  Chart chart{{corner.x + scaled(30), top + scaled(12)}, {end.x - scaled(8), end.y - scaled(22)}};
  Parameters values;
  Curve curve;
  try {
    if (is_dragged) {
      chart.x_axis = drag_->x_axis;
      chart.y_axis = drag_->y_axis;
      solve(*drag_, chart);
    }
    values = values_for(name);
    curve = scene_.simulation().statistics()->curve(name, values);
  } catch (const Error& error) {
    draw_chart_heading(as_label(name), "", palette::alert, size.x);
    return widgets::paragraph(error.what(), palette::faint, Font::small);
  }
  if (!is_dragged) fit_scales(chart, curve);

  ImGui::PushID(name.c_str());
  const std::optional<int> chosen = follow_mouse(name, chart, curve);
  ImGui::PopID();
  draw_curve(chart, curve, colour);
  for (const CurveHandle& handle : curve.handles) draw_handle(chart, handle, colour, handle.id == chosen);
  ImGui::SetCursorScreenPos(corner);
  draw_chart_heading(as_label(name),
                     chosen ? reading_of_handle(*curve.find_handle(*chosen), values)
                     : is_pointed_at(chart.low, chart.high) ? reading_under_cursor(chart, curve)
                                                            : "",
                     colour, size.x);
  if (!curve.help.empty()) widgets::tooltip(unwrapped(curve.help));
  ImGui::Dummy({size.x, end.y - ImGui::GetCursorScreenPos().y});
}

std::optional<int> CurvesPanel::follow_mouse(const std::string& name, const Chart& chart,
                                             const Curve& curve) {
  const ImVec2 mouse = ImGui::GetMousePos();
  const auto distance = [&](const CurveHandle& handle) {
    const ImVec2 place = place_on(chart, handle);
    return std::hypot(place.x - mouse.x, place.y - mouse.y);
  };
  // One button stands for whichever handle is nearest, so that handles which overlap can all be reached.
  const auto nearest = std::ranges::min_element(curve.handles, {}, distance);
  const CurveHandle* handle = drag_ && drag_->curve == name    ? curve.find_handle(drag_->handle.id)
                              : nearest != curve.handles.end() ? &*nearest
                                                               : nullptr;
  if (handle == nullptr) return std::nullopt;
  const ImVec2 place = place_on(chart, *handle);
  const float reach = scaled(handle_reach);
  const float right = std::min(place.x + reach, chart.high.x + scaled(8));
  ImGui::SetCursorScreenPos({place.x - reach, place.y - reach});
  ImGui::InvisibleButton("handle", {right - place.x + reach, 2 * reach});
  const bool is_chosen = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_chosen) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemActivated()) {
    drag_ = {name, *handle, chart.x_axis, chart.y_axis, mouse, mouse};
  } else if (drag_ && drag_->curve == name) {
    apply(*drag_, ImGui::IsItemDeactivated());
    if (!ImGui::IsItemActive()) drag_.reset();
  }
  return is_chosen ? std::optional(handle->id) : std::nullopt;
}

// The handle moves by as much as the cursor has, so a press beside its middle does not make it jump.
void CurvesPanel::solve(Drag& drag, const Chart& chart) {
  const ImVec2 mouse = ImGui::GetMousePos();
  if (!ImGui::IsMousePosValid() || (mouse.x == drag.solved_for.x && mouse.y == drag.solved_for.y)) return;
  drag.solved_for = mouse;
  const glm::dvec2 scale((chart.high.x - chart.low.x) / (chart.x_axis.high - chart.x_axis.low),
                         (chart.high.y - chart.low.y) / (chart.y_axis.high - chart.y_axis.low));
  const glm::dvec2 travel(mouse.x - drag.pressed_at.x, drag.pressed_at.y - mouse.y);
  const Parameters solved = drag_handle(
      [&](const Parameters& values) { return scene_.simulation().statistics()->curve(drag.curve, values); },
      values_for(drag.curve), drag.handle.id, drag.handle.place + (travel / scale), scale);
  drag.numbers.clear();
  for (const ParameterPart& part : drag.handle.parts) drag.numbers.push_back(part.value_in(solved));
}

// As with a slider, an edit that restarts the run waits for the end of the drag.
void CurvesPanel::apply(const Drag& drag, bool is_finished) {
  const Parameters values = values_for(drag.curve);
  RunEditor::Settings settings;
  bool has_changed = false;
  for (const ParameterPart& part : drag.handle.parts) {
    const Parameter& parameter = values.at(part.name);
    if (parameter.effect == Effect::restart && !is_finished) return;
    has_changed = has_changed || parameter.value != scene_.parameters().at(part.name).value;
    if (settings.empty() || settings.front().first != part.name)
      settings.emplace_back(part.name, to_text(parameter.value));
  }
  if (has_changed && !drag.numbers.empty()) rows_.apply_all(settings, as_label(drag.curve));
}

}  // namespace myxo
