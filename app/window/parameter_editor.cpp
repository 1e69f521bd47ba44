#include "app/window/parameter_editor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/panels/timeline_panel.hpp"
#include "app/window/slider_scale.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

using Edit = ParameterEditor::Edit;

constexpr float reset_width = 22;

void apply_edit(Lab& lab, const std::string& name, const Edit& edit) {
  if (!edit) return;
  const bool has_keys = lab.is_directing() && keying_of(lab, name) >= Keying::elsewhere;
  has_keys ? put_key(lab, name, *edit) : lab.set(name, *edit);
}

std::string text_for(const Parameter& parameter, double number) {
  const bool whole = std::holds_alternative<std::int64_t>(parameter.value);
  return whole ? fmt::format("{:.0f}", number) : fmt::format("{}", number);
}

std::string help_for(const Parameter& parameter) {
  std::string help = unwrapped(parameter.help);
  if (parameter.effect == Effect::restart) help += " Changing it restarts the run.";
  if (!parameter.in_force)
    help +=
        fmt::format(" It follows the {} until it is set.",
                    parameter.alternative.empty() ? "others" : lower_case(as_label(parameter.alternative)));
  return std::string(trim(help));
}

// A number that the camera has set has seventeen digits, of which few say anything.
std::string text_in_field(const Parameter& parameter) {
  const double* number = std::get_if<double>(&parameter.value);
  if (number == nullptr) return to_text(parameter.value);
  const bool needs_few_digits = parameter.effect == Effect::view && std::abs(*number) < 10;
  return fmt::format("{:.{}g}", *number, needs_few_digits ? 5 : 9);
}

void draw_unit(const Parameter& parameter, std::string_view value) {
  const float inset = ImGui::GetStyle().FramePadding.x;
  const float room = ImGui::GetItemRectSize().x - widgets::text_width(value) - (3 * inset);
  const TextStyle small(palette::faint, Font::small);
  if (widgets::text_width(parameter.unit) <= room)
    widgets::text_in_item(parameter.unit, palette::faint, 1, inset);
}

void cover_item(std::string_view text) {
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            palette::control, style.FrameRounding);
  widgets::text_in_item(text, palette::text, 0, style.FramePadding.x);
}

void draw_slider(const Parameter& parameter, double value, double share) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, lit ? palette::control_hovered : palette::control, rounding);

  // Clipping the whole shape keeps the fill's corners true however little of it there is.
  const float edge = std::round(std::lerp(low.x, high.x, static_cast<float>(share)));
  const auto fill_from = [&](float top, ImU32 colour) {
    canvas.PushClipRect({low.x, top}, {edge, high.y}, true);
    canvas.AddRectFilled(low, high, colour, rounding);
    canvas.PopClipRect();
  };
  fill_from(low.y, palette::accent_wash);
  fill_from(high.y - scaled(2), parameter.in_force ? palette::accent : palette::faint);

  const std::string shown = readable(value);
  widgets::text_in_item(shown, palette::text, 0, ImGui::GetStyle().FramePadding.x);
  draw_unit(parameter, shown);
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
}

}  // namespace

std::string as_flag(const Parameter& parameter) {
  // Only a value that changes the run needs all its digits.
  return fmt::format("--set {}={}", parameter.name,
                     parameter.effect == Effect::view ? text_in_field(parameter) : to_text(parameter.value));
}

Edit ParameterEditor::row(const Parameter& parameter, std::string_view label, std::string_view footnote) {
  ImGui::PushID(parameter.name.c_str());
  // A switch stands at the right edge, which leaves room for a long label.
  const float label_width =
      std::holds_alternative<bool>(parameter.value)
          ? ImGui::GetContentRegionAvail().x - widgets::toggle_width() - scaled(reset_width + 2)
          : label_width_;
  widgets::row_label(label, parameter.in_force ? palette::label : palette::faint, label_width);
  widgets::tooltip(help_for(parameter), footnote);

  const Edit reset = reset_button(parameter);
  const Edit edit = control(parameter, std::max(ImGui::GetContentRegionAvail().x, 1.0F));
  ImGui::PopID();
  return reset ? reset : edit;
}

void ParameterEditor::row(Lab& lab, const std::string& name, std::string_view label) {
  const Parameter& parameter = lab.parameters().at(name);
  if (!lab.parameters().matters(parameter)) return;
  refused_ = parameter.free_text ? lab.refused_text(name) : std::nullopt;
  if (lab.is_directing()) draw_key_button(lab, name);
  apply_edit(lab, name, row(parameter, label.empty() ? label_of(parameter) : label, as_flag(parameter)));
  refused_.reset();
  // A symbol, such as a P system's n, tells a newcomer nothing by itself.
  if (name.size() == 1 && !parameter.help.empty())
    widgets::paragraph(first_sentence(unwrapped(parameter.help)), palette::faint, Font::small);
}

void ParameterEditor::rows(Lab& lab, const std::vector<std::string>& names) {
  label_width_ = widgets::usual_label_width();
  for (const std::string& name : names) {
    const Parameter& parameter = lab.parameters().at(name);
    if (std::holds_alternative<bool>(parameter.value)) continue;
    label_width_ = std::clamp(std::ceil(widgets::text_width(label_of(parameter))), label_width_, scaled(172));
  }
  for (const std::string& name : names) row(lab, name);
  label_width_ = 0;
}

void ParameterEditor::cell(Lab& lab, const std::string& name, float width) {
  const Parameter& parameter = lab.parameters().at(name);
  const float right_edge = ImGui::GetCursorPosX() + width;
  ImGui::PushID(name.c_str());
  const Edit reset = reset_button(parameter);
  if (lab.is_directing()) draw_key_button(lab, name);
  const Edit edit = control(parameter, right_edge - ImGui::GetCursorPosX());
  ImGui::PopID();
  apply_edit(lab, name, reset ? reset : edit);
}

void ParameterEditor::skip_key_button(Lab& lab) {
  if (!lab.is_directing()) return;
  ImGui::Dummy({key_button_width(), ImGui::GetFrameHeight()});
  ImGui::SameLine(0, 0);
}

Edit ParameterEditor::control(const Parameter& parameter, float width) {
  if (const bool* on = std::get_if<bool>(&parameter.value)) {
    return widgets::toggle(*on) ? Edit(to_text(!*on)) : std::nullopt;
  }
  if (parameter.free_text) return free_text(parameter, width);
  if (std::holds_alternative<std::string>(parameter.value)) return choice(parameter, width);
  if (std::holds_alternative<Colour>(parameter.value)) return colour(parameter, width);
  if (std::holds_alternative<Numbers>(parameter.value)) return numbers(parameter, width);
  if (std::holds_alternative<Picture>(parameter.value)) return picture(parameter, width);
  return number(parameter, width);
}

std::optional<std::string> ParameterEditor::take_wish_to_browse() {
  return std::exchange(browsing_for_, std::nullopt);
}

Edit ParameterEditor::number(const Parameter& parameter, float width) {
  if (SliderScale::suits(parameter) && typing_in_ != ImGui::GetID("text")) return slider(parameter, width);
  // All the digits show once the field is clicked.
  return text_field(parameter, width,
                    std::holds_alternative<double>(parameter.value) ? readable_value(parameter.value) : "");
}

Edit ParameterEditor::reset_button(const Parameter& parameter) {
  const float width = scaled(reset_width);
  Edit edit;
  if (parameter.in_force && parameter.value != parameter.default_value) {
    const std::string default_text = to_text(parameter.default_value);
    if (widgets::button(icon::reset, width, widgets::Look::quiet)) edit = default_text;
    widgets::tooltip("Back to " + (default_text.empty() ? "none" : readable_value(parameter.default_value)));
  } else {
    ImGui::Dummy({width, 0});
  }
  ImGui::SameLine(0, scaled(2));
  return edit;
}

// A drag moves the value on from where it stands, and a click without a drag opens it for typing.
Edit ParameterEditor::slider(const Parameter& parameter, float width) {
  const SliderScale scale(parameter);
  const double current = number_in(parameter.value);
  ImGui::InvisibleButton("slider", {width, ImGui::GetFrameHeight()});
  const bool released = ImGui::IsItemDeactivated();
  if (ImGui::IsItemActivated()) {
    dragged_ = false;
    dragged_share_ = scale.share_of(current);
  } else if (ImGui::IsItemActive() || released) {
    const ImGuiIO& io = ImGui::GetIO();
    const float travel = dragged_ ? io.MouseDelta.x : io.MousePos.x - io.MouseClickedPos[0].x;
    dragged_ = dragged_ || std::abs(travel) >= scaled(3);
    if (dragged_) dragged_share_ += travel / width * (io.KeyShift ? 0.1 : 1.0);
  }
  const bool dragging = dragged_ && (ImGui::IsItemActive() || released);
  const double value = dragging ? scale.value_at(dragged_share_) : current;
  draw_slider(parameter, value, scale.share_of(value));

  if (released && !dragged_) {
    typing_in_ = ImGui::GetID("text");
    wants_keyboard_ = true;
  }
  const bool applies = value != current && (released || parameter.effect != Effect::restart);
  return applies ? Edit(text_for(parameter, value)) : std::nullopt;
}

Edit ParameterEditor::text_field(const Parameter& parameter, float width, std::string_view summary) {
  const std::string current = refused_.value_or(text_in_field(parameter));
  std::array<char, 4096> buffer{};
  current.copy(buffer.data(), buffer.size() - 1);
  const bool replaces_slider = typing_in_ == ImGui::GetID("text");
  if (replaces_slider && std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText("##text", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll)) {
    typed_ = buffer.data();
  }
  if (!ImGui::IsItemActive()) {
    if (!summary.empty()) cover_item(summary);
    draw_unit(parameter, summary.empty() ? current : summary);
  }
  if (replaces_slider && ImGui::IsItemDeactivated()) typing_in_ = 0;
  if (!ImGui::IsItemDeactivatedAfterEdit()) return std::nullopt;
  // Escape puts the old text back, and that is no edit.
  const std::string typed = std::exchange(typed_, {});
  const bool may_be_empty = std::holds_alternative<Picture>(parameter.value);
  return (typed.empty() && !may_be_empty) || typed == current ? std::nullopt : Edit(typed);
}

Edit ParameterEditor::free_text(const Parameter& parameter, float width) {
  const float left = ImGui::GetCursorPosX();
  Edit typed = text_field(parameter, width);
  if (refused_) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::alert,
                                        ImGui::GetStyle().FrameRounding);
  }
  if (parameter.free_text->examples.empty()) return typed;
  ImGui::SetCursorPosX(left);
  const Edit chosen = example(parameter, width);
  return chosen ? chosen : typed;
}

Edit ParameterEditor::colour(const Parameter& parameter, float width) {
  const auto& current = std::get<Colour>(parameter.value);
  const float swatch_width = scaled(44);
  if (ImGui::ColorButton("swatch", {current.red, current.green, current.blue, 1},
                         ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {swatch_width, 0})) {
    // The picker keeps its own copy, because its hue would wander if each move were rounded to eight bits.
    picked_ = {current.red, current.green, current.blue};
    ImGui::OpenPopup("picker");
  }
  ImGui::SameLine();
  Edit edit = text_field(parameter, std::max(width - swatch_width - ImGui::GetStyle().ItemSpacing.x, 1.0F));
  if (ImGui::BeginPopup("picker")) {
    ImGui::SetNextItemWidth(scaled(220));
    const bool moved = ImGui::ColorPicker3(
        "##picker", picked_.data(),
        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
    if (parameter.effect == Effect::restart ? ImGui::IsItemDeactivatedAfterEdit() : moved) {
      edit = Colour{picked_[0], picked_[1], picked_[2]}.text();
    }
    ImGui::EndPopup();
  }
  return edit;
}

Edit ParameterEditor::picture(const Parameter& parameter, float width) {
  const auto& current = std::get<Picture>(parameter.value);
  const float gap = scaled(4);
  Edit edit = text_field(parameter, std::max(width - ImGui::GetFrameHeight() - gap, 1.0F),
                         current.path.empty() ? "None" : Path(current.path).filename().string());
  widgets::tooltip(current.path.empty() ? "No picture." : current.path,
                   current.path.empty() ? "" : to_text(current.size));
  ImGui::SameLine(0, gap);
  if (widgets::button(icon::folder)) browsing_for_ = parameter.name;
  widgets::tooltip("Browse for a picture.");
  return edit;
}

}  // namespace myxo
