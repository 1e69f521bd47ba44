#include "app/window/panels/timeline_toolbar.hpp"

#include <algorithm>

#include "app/window/panels/key_button.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/toolkit/imgui_versions.hpp"
#include "app/window/widgets/widgets.hpp"
#include "studio/script/clock.hpp"
#include "studio/script/script.hpp"

namespace myxo {

void TimelineToolbar::draw(bool is_narrow, float label_width) {
  const ImVec2 start = ImGui::GetCursorPos();
  const float side = ImGui::GetFrameHeight();
  const float right = start.x + ImGui::GetContentRegionAvail().x - side;
  if (widgets::button(icon::to_start)) playback_.replay();
  widgets::tooltip("Play from the start.", "Home");
  ImGui::SameLine();
  ImGui::Dummy({label_width - side - (2 * ImGui::GetStyle().ItemSpacing.x), side});
  {
    const TextStyle bold(palette::text, Font::bold);
    widgets::text_in_item(fmt::format("{:.2f} s", scene_.run().clock().seconds_at(playback_.position())),
                          palette::caution, 0);
  }
  ImGui::SameLine();
  const bool has_room = right - ImGui::GetCursorPosX() >= scaled(212);
  if (widgets::button(has_room ? widgets::labelled(icon::video, "Key the camera") : icon::video,
                      has_room ? scaled(140) : 0))
    keyframes_.add(camera_parameters.front());
  widgets::tooltip("Put a key at the playhead, with the camera where it is now.", "K");
  ImGui::SameLine();
  draw_key_menu(std::min(scaled(60), right - ImGui::GetCursorPosX()));
  if (!is_narrow) ImGui::SameLine();
  draw_title_and_music_buttons(right - ImGui::GetCursorPosX() >= scaled(is_narrow ? 300 : 420));
  // There may be room only for the chosen key or for the length.
  const TimelineSelection selected = keyframes_.selection();
  const auto* key = std::get_if<SelectedKey>(&selected);
  if (key != nullptr) draw_selected_key(*key);
  if (key == nullptr || right - ImGui::GetCursorPosX() > scaled(130)) draw_length();
  ImGui::SetCursorPos({right, start.y});
  if (widgets::button(icon::close, 0, widgets::ButtonStyle::quiet)) scene_.set_timeline_open(false);
  widgets::tooltip("Close the timeline. Its keys stay.", "Ctrl T");
}

void TimelineToolbar::draw_key_menu(float width) {
  ImGui::PushID("parameters");
  if (widgets::begin_menu("Key", width)) {
    std::string wanted;
    for (const Parameter& parameter : scene_.parameters().all()) {
      if (parameter.effect == Effect::restart || is_camera_parameter(parameter.name)) continue;
      if (scene_.parameters().matters(parameter) && ImGui::Selectable(label_of(parameter).c_str()))
        wanted = parameter.name;
    }
    ImGui::EndCombo();
    if (!wanted.empty()) keyframes_.add(wanted);
  }
  ImGui::PopID();
}

void TimelineToolbar::draw_title_and_music_buttons(bool has_labels) {
  if (widgets::button(has_labels ? widgets::labelled(icon::title, "Title") : icon::title,
                      has_labels ? scaled(68) : 0)) {
    if (keyframes_.add_title()) details_.begin_typing();
  }
  widgets::tooltip("Add a title at the playhead.");
  ImGui::SameLine();
  const char* const symbol = music_.is_adding() ? icon::waiting : icon::music;
  if (widgets::button(has_labels ? widgets::labelled(symbol, "Music") : symbol,
                      has_labels ? scaled(78) : 0)) {
    scene_.messages().attempt([&] {
      dialog_.ask({"Choose music", "Music | *.mp3 *.wav *.flac *.ogg *.opus *.m4a *.aac *.aiff *.MP3 *.WAV",
                   "drop the file on the window"},
                  [&music = music_](const Path& file) { music.add(file); });
    });
  }
  widgets::tooltip("Choose the film's music. You can also drop a file on the window.");
  ImGui::SameLine();
}

void TimelineToolbar::draw_selected_key(const SelectedKey& selected) {
  const Track* track = keyframes_.timeline().find(selected.name);
  const std::size_t next = track->next_after(selected.seconds);
  const auto easing = static_cast<std::size_t>(track->keys[next - 1].easing);
  ImGui::PushID("easing");
  if (widgets::begin_menu(easing_names.at(easing), scaled(96))) {
    for (std::size_t i = 0; i < easing_names.size(); ++i) {
      if (ImGui::Selectable(easing_names.at(i), i == easing))
        keyframes_.set_easing(selected.name, selected.seconds, static_cast<Easing>(i));
    }
    ImGui::EndCombo();
  } else {
    widgets::tooltip("How the value comes to the chosen key from the one before.");
  }
  ImGui::PopID();
  ImGui::SameLine();
  const bool is_pressed = !ImGui::GetIO().WantTextInput && imgui::is_key_pressed(ImGuiKey_Delete);
  if (widgets::button(icon::remove) || is_pressed) keyframes_.remove_selection();
  widgets::tooltip("Remove the chosen key.", "Delete");
  ImGui::SameLine();
}

void TimelineToolbar::draw_length() {
  if (scene_.run().script().timeline.empty()) return;
  const Parameter length{"the length", scene_.run().length()};
  ImGui::AlignTextToFramePadding();
  widgets::text("Length", palette::label);
  ImGui::SameLine();
  ImGui::PushID("length");
  const ParameterEdit edit = controls_.control(length, scaled(56));
  ImGui::PopID();
  widgets::tooltip("How long the film is, in seconds.");
  ImGui::SameLine();
  if (!edit) return;
  scene_.messages().attempt([&] {
    Parameters table;
    table.add({length.name, 1.0, 0.01, Timeline::longest});
    table.set_from_text(length.name, *edit);
    Timeline timeline = scene_.run().script().timeline;
    timeline.length = table.get<double>(length.name);
    keyframes_.set_timeline(timeline);
  });
}

}  // namespace myxo
