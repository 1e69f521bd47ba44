#include "app/window/panels/timeline_details.hpp"

#include <algorithm>
#include <utility>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/toolkit/imgui_versions.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

// A narrow row has room only for its controls.
void word_before_control(std::string_view word, float row_width) {
  if (row_width < scaled(440)) return;
  ImGui::AlignTextToFramePadding();
  widgets::text(word, palette::label);
  ImGui::SameLine();
}

}  // namespace

void TimelineDetails::draw(float width) {
  const TimelineSelection selected = keyframes_.selection();
  const float room = width - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
  const char* removal = "Remove the music, and stop the parameters that follow it.";
  if (const auto* title = std::get_if<SelectedTitle>(&selected)) {
    ImGui::PushID(static_cast<int>(title->index));
    draw_title(title->index, room);
    ImGui::PopID();
    removal = "Remove the title.";
  } else if (const auto* follower = std::get_if<SelectedFollower>(&selected)) {
    ImGui::PushID(follower->name.c_str());
    draw_follower(follower->name, room);
    ImGui::PopID();
    removal = "Stop following the music.";
  } else if (std::holds_alternative<SelectedMusic>(selected)) {
    draw_music(room);
  } else {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    const TextStyle small(palette::faint, Font::small);
    return widgets::text_in_item(keyframes_.timeline().music
                                     ? "To move a parameter with the music, click the diamond beside it."
                                     : "Click a title to change it. Drag it in the picture to place it.",
                                 palette::faint, 0);
  }
  ImGui::PushID("details");
  const bool is_pressed = !ImGui::GetIO().WantTextInput && imgui::is_key_pressed(ImGuiKey_Delete);
  if (widgets::button(icon::remove) || is_pressed) keyframes_.remove_selection();
  widgets::tooltip(removal, "Delete");
  ImGui::PopID();
}

std::optional<Value> TimelineDetails::control(const Parameter& parameter, float width) {
  ImGui::PushID(parameter.name.c_str());
  ImGui::BeginGroup();
  const ParameterEdit edit = controls_.control(parameter, std::max(width, 1.0F));
  ImGui::EndGroup();
  ImGui::PopID();
  widgets::tooltip(parameter.help);
  ImGui::SameLine();
  Parameters table;
  const bool is_valid = edit && scene_.messages().attempt([&] {
    table.add(parameter);
    table.set_from_text(parameter.name, *edit);
  });
  return is_valid ? std::optional(table.at(parameter.name).value) : std::nullopt;
}

void TimelineDetails::draw_title(std::size_t index, float width) {
  const float size_width = std::min(scaled(90), 0.2F * width);
  const float colour_width = std::min(scaled(124), 0.35F * width);
  const float right = ImGui::GetCursorPosX() + width;
  draw_words(index, std::min(width - size_width - colour_width - scaled(width < scaled(440) ? 12 : 50),
                             scaled(420)));

  Title title = keyframes_.timeline().titles.at(index);
  if (restyled_ && restyled_->first == index) title = restyled_->second;
  word_before_control("Size", width);
  const Parameter size{"the size",
                       std::round(1e4 * title.size) / 100,
                       100 * Title::smallest,
                       100 * Title::largest,
                       "The height of a line, as a percentage of the frame's shorter side.",
                       Effect::view,
                       "%"};
  if (const auto value = control(size, size_width))
    title.size =
        std::clamp(std::round(100 * std::get<double>(*value)) / 1e4, Title::smallest, Title::largest);
  const Parameter colour{.name = "the colour",
                         .value = title.colour,
                         .help = "The colour of the words.",
                         .effect = Effect::view};
  if (const auto value = control(colour, std::min(colour_width, right - ImGui::GetCursorPosX())))
    title.colour = std::get<Colour>(*value);

  // A drag is shown at once but applied on release, so that it is one edit to undo.
  restyled_.reset();
  if (title == keyframes_.timeline().titles[index]) return;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    restyled_ = {index, title};
    viewport_.show_draft(index, title);
  } else {
    keyframes_.set_title(index, title);
  }
}

void TimelineDetails::draw_words(std::size_t index, float width) {
  Title title = keyframes_.timeline().titles.at(index);
  if (typed_ && (typed_->index != index || typed_->replaced != title.text)) typed_.reset();
  std::array<char, 4096> buffer{};
  (typed_ ? typed_->text : title.text).copy(buffer.data(), buffer.size() - 1);
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(std::max(width, 1.0F));
  if (ImGui::InputText("##words", buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
    typed_ = {index, title.text, buffer.data()};
  if (typed_ && !typed_->is_refused) {
    title.text = typed_->text;
    if (!ImGui::IsItemActive()) {
      typed_->is_refused = !keyframes_.set_title(index, title);
      if (!typed_->is_refused) typed_.reset();
    } else if (title.text.size() <= 4 * Title::most_characters) {
      viewport_.show_draft(index, title);
    }
  }
  if (typed_ && typed_->is_refused) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::alert,
                                        ImGui::GetStyle().FrameRounding);
  }
  widgets::tooltip("The title's words. Drag them in the picture to place them.");
  ImGui::SameLine();
}

void TimelineDetails::draw_follower(const std::string& name, float width) {
  const Track track = *keyframes_.timeline().find(name);
  const float right = ImGui::GetCursorPosX() + width;
  Parameter parameter = scene_.parameters().at(name);
  word_before_control(width < scaled(620) ? "Follows" : label_of(parameter) + " follows", width);
  const auto signal = static_cast<std::size_t>(track.follows.value());
  if (widgets::begin_menu(signal_names.at(signal), std::min(scaled(100), 0.3F * width))) {
    for (std::size_t i = 0; i < signal_names.size(); ++i) {
      if (ImGui::Selectable(signal_names.at(i), i == signal)) keyframes_.follow(name, static_cast<Signal>(i));
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  word_before_control("from", width);
  const float each = std::clamp((right - ImGui::GetCursorPosX() - scaled(28)) / 2, scaled(20), scaled(150));
  // A change replays the run, so a drag is applied on release, as for a parameter that restarts the run.
  parameter.effect = Effect::restart;
  for (const bool is_loud : {false, true}) {
    if (is_loud) word_before_control("to", width);
    parameter.value = (is_loud ? track.keys.back() : track.keys.front()).value;
    ImGui::PushID(is_loud ? "loud" : "quiet");
    ImGui::BeginGroup();
    // The usual controls for these are more than one row high.
    const bool is_typed = parameter.free_text || std::holds_alternative<Numbers>(parameter.value);
    if (const ParameterEdit edit =
            is_typed ? field_.text_field(parameter, each) : controls_.control(parameter, each))
      keyframes_.set_follower_value(name, is_loud, *edit);
    ImGui::EndGroup();
    ImGui::PopID();
    widgets::tooltip(is_loud ? "The value when the music is at its loudest."
                             : "The value when the music is quiet.");
    ImGui::SameLine();
  }
}

void TimelineDetails::draw_music(float width) {
  const Music music = keyframes_.timeline().music.value();
  const std::string name = music.file.filename();
  ImGui::Dummy({std::min(widgets::text_width(name) + scaled(8), 0.35F * width), ImGui::GetFrameHeight()});
  widgets::text_in_item(name, palette::text, 0);
  widgets::tooltip(music.file.string(), readable(music.curves->seconds()) + " s");
  ImGui::SameLine();
  word_before_control("Begin at", width);
  const Parameter start{.name = "the start",
                        .value = music.start,
                        .help = "The second of the music at which the film begins.",
                        .unit = "s"};
  if (const auto value = control(start, scaled(72))) keyframes_.set_music_start(std::get<double>(*value));
  if (width < scaled(720)) return;
  ImGui::AlignTextToFramePadding();
  widgets::text("To move a parameter with it, click its diamond.", palette::faint, Font::small);
  ImGui::SameLine();
}

}  // namespace myxo
