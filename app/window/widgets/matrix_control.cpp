#include "app/window/widgets/matrix_control.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/chart.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr int most_sliders_a_side = 4;
constexpr float widest_matrix_cell = 48;
constexpr float tallest_matrix_cell = 28;
constexpr float key_thickness = 14;
// A drag of this length crosses the whole range.
constexpr float drag_across_range = 200;
constexpr ImU32 negative_hue = IM_COL32(255, 112, 102, 255);

// The range that colours, drags and random values span.
std::pair<double, double> usual_range(const Parameter& matrix) {
  if (matrix.has_range()) return {matrix.low, matrix.high};
  double largest = 1;
  for (const double part : std::get<Numbers>(matrix.default_value).parts)
    largest = std::max(largest, std::abs(part));
  return {-largest, largest};
}

// Keeps two or three digits of the range.
double rounded_for(const Parameter& matrix, double value) {
  const auto [low, high] = usual_range(matrix);
  const double unit = std::pow(10.0, std::max(2 - std::floor(std::log10(high - low)), 0.0));
  // Adding zero turns a negative zero into a plain one.
  return std::clamp(std::round(value * unit) / unit, matrix.low, matrix.high) + 0.0;
}

std::string text_with_cell(const Parameter& matrix, int index, const std::string& text) {
  const std::vector<double>& parts = std::get<Numbers>(matrix.value).parts;
  std::string all;
  for (int i = 0; i < std::ssize(parts); ++i)
    all += (i == 0 ? "" : ",") + (i == index ? text : to_text(parts[i]));
  return all;
}

ParameterEdit matrix_buttons(const Parameter& matrix, float width) {
  Numbers numbers = std::get<Numbers>(matrix.value);
  const bool is_square = numbers.rows == numbers.columns;
  const float gap = scaled(4);
  const float count = is_square ? 3 : 2;
  const auto button = [&](const char* icon, const char* help) {
    const bool clicked = widgets::button(icon, std::max(std::floor(((width + gap) / count) - gap), 1.0F));
    widgets::tooltip(help);
    return clicked;
  };
  if (button(icon::shuffle, "Fill it at random.")) {
    const auto [low, high] = usual_range(matrix);
    std::random_device entropy;
    for (double& part : numbers.parts)
      part = rounded_for(matrix, std::uniform_real_distribution(low, high)(entropy));
  }
  if (is_square) ImGui::SameLine(0, gap);
  if (is_square && button(icon::flip, "Make it symmetric, by copying what lies above the diagonal.")) {
    for (int row = 0; row < numbers.rows; ++row) {
      for (int column = 0; column < row; ++column)
        numbers.parts[(row * numbers.columns) + column] = numbers.parts[(column * numbers.columns) + row];
    }
  }
  ImGui::SameLine(0, gap);
  if (button(icon::eraser, "Clear it.")) std::ranges::fill(numbers.parts, rounded_for(matrix, 0));
  return numbers != std::get<Numbers>(matrix.value) ? ParameterEdit(numbers.text()) : std::nullopt;
}

// Fills the last item.
void draw_matrix_cell(const Parameter& matrix, double value, bool is_selected) {
  const auto [least, most] = usual_range(matrix);
  const auto strength = static_cast<float>(std::min(std::abs(value) / std::max(-least, most), 1.0));
  const ImVec2 size = ImGui::GetItemRectSize();
  const float gap = size.x >= scaled(12) ? scaled(2) : size.x > 4 ? 1 : 0;
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high(low.x + size.x - gap, low.y + size.y - gap);
  const float rounding = std::min(scaled(3), size.y / 6);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, palette::control, rounding);
  canvas.AddRectFilled(low, high, faded(value < 0 ? negative_hue : palette::accent, 0.92F * strength),
                       rounding);
  if (is_selected || ImGui::IsItemHovered())
    canvas.AddRect(low, high, is_selected ? palette::text : palette::label, rounding);
  const TextStyle small(palette::text, Font::small);
  const std::string text = std::abs(value) < 10 ? fmt::format("{:.2f}", value) : readable(value);
  if (value == 0 || size.x < widgets::text_width("-0.00") + scaled(6) || size.x < widgets::text_width(text))
    return;
  canvas.AddText({std::round((low.x + high.x - widgets::text_width(text)) / 2),
                  std::round((low.y + high.y - ImGui::GetFontSize()) / 2)},
                 strength > 0.6F ? palette::background : palette::text, text.c_str());
}

}  // namespace

bool MatrixControl::suits(const Parameter& parameter, const ArrayKey& key) {
  const auto& numbers = std::get<Numbers>(parameter.value);
  return numbers.rows > 0 && (std::max(numbers.rows, numbers.columns) > most_sliders_a_side ||
                              !parameter.shown.empty() || !key.colours.empty());
}

ParameterEdit MatrixControl::draw(const Parameter& parameter, const ArrayKey& key, float width) {
  const auto& numbers = std::get<Numbers>(parameter.value);
  const ImGuiID selection = ImGui::GetID("selected");
  int selected = ImGui::GetStateStorage()->GetInt(selection);
  if (selected >= std::ssize(numbers.parts) ||
      std::max(selected / numbers.columns, selected % numbers.columns) >= key.shown)
    selected = 0;
  const ParameterEdit filled = matrix_buttons(parameter, width);
  // What was typed for one cell is applied when another is pressed, so the field must still stand for the
  // first.
  const int typed_into = selected;
  const ParameterEdit dragged = grid(parameter, key, selected);
  const ParameterEdit typed = selected_cell(parameter, key, typed_into);
  if (std::exchange(was_clicked_, false)) field_.begin_typing();
  ImGui::GetStateStorage()->SetInt(selection, selected);
  return filled ? filled : dragged ? dragged : typed;
}

ParameterEdit MatrixControl::grid(const Parameter& parameter, const ArrayKey& key, int& selected) {
  const auto& numbers = std::get<Numbers>(parameter.value);
  const int rows = std::min(numbers.rows, key.shown);
  const int columns = std::min(numbers.columns, key.shown);
  const float margin = key.colours.empty() ? 0 : scaled(key_thickness);
  const float room = ImGui::GetContentRegionAvail().x + scaled(2) - margin;
  const float wide =
      std::clamp(std::floor(room / static_cast<float>(columns)), 2.0F, scaled(widest_matrix_cell));
  const ImVec2 cell(wide, std::min(wide, scaled(tallest_matrix_cell)));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 first(
      corner.x + margin + std::floor(std::max(room - (wide * static_cast<float>(columns)), 0.0F) / 2),
      corner.y + margin);
  const auto corner_of = [&](int row, int column) {
    return ImVec2(first.x + (cell.x * static_cast<float>(column)),
                  first.y + (cell.y * static_cast<float>(row)));
  };

  ParameterEdit edit;
  for (int place = 0; place < rows * columns; ++place) {
    const int row = place / columns;
    const int column = place % columns;
    const int index = (row * numbers.columns) + column;
    ImGui::SetCursorScreenPos(corner_of(row, column));
    ImGui::PushID(index);
    ImGui::InvisibleButton("cell", cell);
    ImGui::PopID();
    const double value = follow_drag(parameter, numbers.parts[index]);
    if (ImGui::IsItemDeactivated() || (ImGui::IsItemActive() && is_dragged_)) selected = index;
    if (value != numbers.parts[index] && (parameter.effect != Effect::restart || ImGui::IsItemDeactivated()))
      edit = text_with_cell(parameter, index, to_text(value));
    if (ImGui::IsItemVisible()) draw_matrix_cell(parameter, value, index == selected);
    if (ImGui::IsItemHovered())
      widgets::tooltip(fmt::format("Row {}, column {}: {}", row, column, readable(value)),
                       "Drag, or click to type");
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float radius = std::min(scaled(4), cell.y / 2);
  for (int i = 0; i < std::ssize(key.colours); ++i) {
    const ImVec2 low = corner_of(i, i);
    const ImU32 colour = widgets::packed(key.colours[i]);
    const float outside = (margin / 2) + scaled(2);
    if (i < rows)
      canvas.AddCircleFilled({first.x - outside, low.y + (cell.y / 2) - scaled(1)}, radius, colour);
    if (i < columns)
      canvas.AddCircleFilled({low.x + (cell.x / 2) - scaled(1), first.y - outside}, radius, colour);
  }
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({1, corner_of(rows, 0).y - corner.y - scaled(2)});
  return edit;
}

// Moving right or up raises the value.
double MatrixControl::follow_drag(const Parameter& parameter, double value) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) {
    is_dragged_ = false;
    dragged_value_ = value;
    return value;
  }
  if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return value;
  const ImVec2 travel =
      is_dragged_ ? io.MouseDelta
                  : ImVec2(io.MousePos.x - io.MouseClickedPos[0].x, io.MousePos.y - io.MouseClickedPos[0].y);
  is_dragged_ = is_dragged_ || std::hypot(travel.x, travel.y) >= scaled(3);
  was_clicked_ = !is_dragged_ && ImGui::IsItemDeactivated();
  if (!is_dragged_) return value;
  const auto [low, high] = usual_range(parameter);
  const double share = (travel.x - travel.y) / scaled(drag_across_range) * (io.KeyShift ? 0.1 : 1.0);
  dragged_value_ = std::clamp(dragged_value_ + (share * (high - low)), parameter.low, parameter.high);
  return rounded_for(parameter, dragged_value_);
}

ParameterEdit MatrixControl::selected_cell(const Parameter& parameter, const ArrayKey& key, int selected) {
  const auto& numbers = std::get<Numbers>(parameter.value);
  const int row = selected / numbers.columns;
  const int column = selected % numbers.columns;
  const std::string label = fmt::format("Row {}, column {}", row, column);
  const bool has_colours = std::max(row, column) < std::ssize(key.colours);
  widgets::row_label("", palette::faint, scaled(has_colours ? 166 : 138));
  widgets::text_in_item(label, palette::faint, 0, has_colours ? scaled(28) : 0);
  const ImVec2 low = ImGui::GetItemRectMin();
  for (const auto& [index, inset] : {std::pair{row, 5.0F}, {column, 17.0F}}) {
    if (has_colours)
      ImGui::GetWindowDrawList()->AddCircleFilled(
          {low.x + scaled(inset), low.y + (ImGui::GetFrameHeight() / 2)}, scaled(4),
          widgets::packed(key.colours[index]));
  }
  const Parameter cell{.value = numbers.parts[selected],
                       .low = parameter.low,
                       .high = parameter.high,
                       .effect = parameter.effect};
  const ParameterEdit edit = field_.number(cell, std::max(ImGui::GetContentRegionAvail().x, 1.0F));
  return edit ? ParameterEdit(text_with_cell(parameter, selected, *edit)) : std::nullopt;
}

}  // namespace myxo
