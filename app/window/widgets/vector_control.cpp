#include "app/window/widgets/vector_control.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/widgets/slider_scale.hpp"
#include "app/window/widgets/trackball.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// Wraps one of the numbers as a parameter, so that it gets the usual slider or text field.
Parameter part_of(const Parameter& whole, std::size_t index) {
  const auto& numbers = std::get<Numbers>(whole.value);
  return {
      .value = numbers.parts.at(index),
      .low = whole.low,
      .high = whole.high,
      .effect = whole.effect,
      .unit = numbers.shape == Numbers::Shape::mat4 || numbers.shape == Numbers::Shape::matrix
                  ? ""
                  : std::string(trim(fmt::format("{}  {}", whole.unit, std::string_view("xyzw").at(index))))};
}

std::string with_part(const Parameter& whole, std::size_t index, const std::string& text) {
  std::vector<std::string> texts;
  for (const double part : std::get<Numbers>(whole.value).parts) texts.push_back(to_text(part));
  texts.at(index) = text;
  return join(texts, ",");
}

// Adding zero turns a negative zero into a plain one.
void round_to(Numbers& numbers, double parts_of_one) {
  for (double& part : numbers.parts) part = (std::round(part * parts_of_one) / parts_of_one) + 0.0;
}

// Whether the last item is being dragged. The frame of the release counts, so that a quick drag is not lost.
bool is_dragged() {
  return ImGui::IsItemActive() || ImGui::IsItemDeactivated();
}

ParameterEdit edit_of_drag(const Parameter& parameter, const Numbers& shown) {
  const bool is_due = parameter.effect != Effect::restart || ImGui::IsItemDeactivated();
  return is_due && shown != std::get<Numbers>(parameter.value) ? ParameterEdit(shown.text()) : std::nullopt;
}

// Draws a square in which to drag a 2D vector. Its y grows downwards, as it does in the world.
ParameterEdit pad(const Parameter& parameter, float side) {
  const SliderScale scale(part_of(parameter, 0));
  ImGui::InvisibleButton("pad", {side, side});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  Numbers shown = std::get<Numbers>(parameter.value);
  if (is_dragged()) {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    shown.parts = {scale.value_at((mouse.x - low.x) / side), scale.value_at((mouse.y - low.y) / side)};
  }

  const auto place_of = [&](double x, double y) {
    return ImVec2(std::round(low.x + (side * static_cast<float>(scale.fraction_of(x)))),
                  std::round(low.y + (side * static_cast<float>(scale.fraction_of(y)))));
  };
  const double zero = std::clamp(0.0, parameter.low, parameter.high);
  const ImVec2 origin = place_of(zero, zero);
  const ImVec2 tip = place_of(shown.parts[0], shown.parts[1]);
  const bool highlighted = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, highlighted ? palette::control_hovered : palette::control,
                       ImGui::GetStyle().FrameRounding);
  if (zero > parameter.low && zero < parameter.high) {
    canvas.AddLine({low.x, origin.y}, {high.x, origin.y}, palette::control_held);
    canvas.AddLine({origin.x, low.y}, {origin.x, high.y}, palette::control_held);
    canvas.AddLine(origin, tip, palette::accent);
  }
  canvas.AddCircleFilled({tip.x + 0.5F, tip.y + 0.5F}, scaled(4), palette::accent);
  return edit_of_drag(parameter, shown);
}

}  // namespace

ParameterEdit VectorControl::draw(const Parameter& parameter, float width, const ArrayKey& key) {
  const Numbers::Shape shape = std::get<Numbers>(parameter.value).shape;
  if (shape == Numbers::Shape::quat) return rotation(parameter, width);
  if (shape == Numbers::Shape::vec3) return grid(parameter, 3, width);
  if (shape == Numbers::Shape::vec4) return grid(parameter, 2, width);
  if (MatrixControl::suits(parameter, key)) return matrix_.draw(parameter, key, width);
  if (shape == Numbers::Shape::mat4 || shape == Numbers::Shape::matrix) {
    // The columns need the whole row, so they go under the label. A plain array wraps.
    const auto& numbers = std::get<Numbers>(parameter.value);
    const int columns = shape == Numbers::Shape::mat4 ? 4
                        : numbers.rows > 0            ? numbers.columns
                                                      : std::min(numbers.columns, 4);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    return grid(parameter, columns, ImGui::GetContentRegionAvail().x, key.shown);
  }
  if (!SliderScale::suits(part_of(parameter, 0))) return grid(parameter, 2, width);
  const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
  const float side = (2 * ImGui::GetFrameHeight()) + gap.y;
  const ParameterEdit dragged = pad(parameter, side);
  ImGui::SameLine();
  const ParameterEdit slid = grid(parameter, 1, width - side - gap.x);
  return dragged ? dragged : slid;
}

ParameterEdit VectorControl::grid(const Parameter& parameter, std::size_t columns, float width,
                                  std::size_t shown) {
  const float gap = scaled(4);
  const float cell = std::max(std::floor(((width + gap) / static_cast<float>(columns)) - gap), 1.0F);
  ParameterEdit edit;
  ImGui::BeginGroup();
  for (std::size_t index = 0; index < std::min(std::get<Numbers>(parameter.value).parts.size(), shown);
       ++index) {
    if (index % columns > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(static_cast<int>(index));
    if (const ParameterEdit part = field_.number(part_of(parameter, index), cell))
      edit = with_part(parameter, index, *part);
    ImGui::PopID();
  }
  ImGui::EndGroup();
  return edit;
}

ParameterEdit VectorControl::rotation(const Parameter& parameter, float width) {
  Numbers shown = std::get<Numbers>(parameter.value);
  ImGui::BeginGroup();
  Numbers rough = shown;
  round_to(rough, 1e2);
  const ParameterEdit typed = field_.text_field(parameter, width, replace_all(rough.text(), ",", ", "));
  ImGui::InvisibleButton("ball", {width, scaled(112)});
  // The whole drag is one turn from where it began, so going back to that place undoes it.
  if (ImGui::IsItemActivated()) drag_start_ = shown;
  const auto quaternion = [](const Numbers& numbers) {
    return glm::dquat(numbers.parts[3], numbers.parts[0], numbers.parts[1], numbers.parts[2]);
  };
  if (is_dragged()) {
    const glm::dquat turned = trackball::turn_of_drag() * quaternion(drag_start_);
    shown.parts = {turned.x, turned.y, turned.z, turned.w};
    round_to(shown, 1e7);
  }
  trackball::draw(quaternion(shown));
  widgets::tooltip("Drag the ball to turn it, or round its outside to spin it.");
  const ParameterEdit dragged = edit_of_drag(parameter, shown);
  ImGui::EndGroup();
  return typed ? typed : dragged;
}

}  // namespace myxo
