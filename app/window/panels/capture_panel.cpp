#include "app/window/panels/capture_panel.hpp"

#include <algorithm>
#include <array>

#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr float choices_width = 300;
constexpr std::array<const char*, 4> format_names{"MP4", "WebM", "GIF", "PNGs"};

template <class Choice>
void choose(std::string_view label, std::string_view help, Choice& value,
            const std::vector<std::pair<std::string, Choice>>& choices) {
  widgets::row_label(label);
  widgets::tooltip(help);
  std::vector<std::string> names(choices.size());
  std::ranges::transform(choices, names.begin(), &std::pair<std::string, Choice>::first);
  const auto chosen = std::ranges::find(choices, value, &std::pair<std::string, Choice>::second);
  if (const auto clicked = widgets::segments(names, chosen - choices.begin(), scaled(choices_width)))
    value = choices[*clicked].second;
}

void draw_choices(FilmSettings& settings) {
  using Format = FilmSettings::Format;
  using Shape = FilmSettings::Shape;
  choose("Format", "PNGs are a folder of numbered pictures. The others need ffmpeg.", settings.format,
         {{format_names[0], Format::mp4},
          {format_names[1], Format::webm},
          {format_names[2], Format::gif},
          {format_names[3], Format::pictures}});
  choose("Frame", "The window shows what the film will hold.", settings.shape,
         {{"Window", Shape::window},
          {"16:9", Shape::wide},
          {"Square", Shape::square},
          {"Vertical", Shape::vertical}});
  choose("Size", "It need not be the window's.", settings.short_side,
         {{"Shown", 0}, {"480p", 480}, {"720p", 720}, {"1080p", 1080}, {"4K", 2160}, {"8K", 4320}});
  choose("Frames a second", "A GIF plays 50 at most.", settings.frames_per_second,
         {{"15", 15}, {"24", 24}, {"30", 30}, {"60", 60}});
  widgets::row_label("Caption");
  widgets::tooltip("Write the step in a corner of the film.");
  if (widgets::toggle(settings.caption)) settings.caption = !settings.caption;
}

}  // namespace

void CapturePanel::draw() {
  const bool recording = capture_.is_recording();
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float menu_width = scaled(128);
  const float camera_width = scaled(44);
  const float record_width = ImGui::GetContentRegionAvail().x - menu_width - camera_width - (2 * gap);

  const std::string label =
      recording ? widgets::labelled(icon::stop, "Stop") : widgets::labelled(icon::video, "Record");
  if (widgets::button(label, record_width,
                      recording ? widgets::ButtonStyle::alert : widgets::ButtonStyle::normal)) {
    capture_.toggle_recording();
  }
  widgets::tooltip("Record the world as it is shown, without the panels, into the current folder.", "V");

  ImGui::SameLine();
  const char* format = format_names.at(static_cast<std::size_t>(capture_.settings().format));
  if (widgets::button(fmt::format("{}, render\u2026", format), menu_width)) ImGui::OpenPopup("output");
  widgets::tooltip("Choose the film's format, frame and size, or render the run again at full quality.");
  ImGui::SetNextWindowPos({scaled(8), ImGui::GetItemRectMin().y - scaled(14)}, ImGuiCond_Always, {0, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {scaled(14), scaled(12)});
  const bool is_open = ImGui::BeginPopup("output");
  ImGui::PopStyleVar();
  if (is_open) {
    draw_settings_menu();
    ImGui::EndPopup();
  }

  ImGui::SameLine();
  if (widgets::button(icon::camera, camera_width)) capture_.take_screenshot();
  widgets::tooltip("Save a screenshot of the world in the current folder.", "S or F12");
}

void CapturePanel::draw_settings_menu() {
  FilmSettings& settings = capture_.settings();
  ImGui::BeginDisabled(capture_.is_recording());
  draw_choices(settings);
  ImGui::EndDisabled();

  ImGui::Separator();
  choose("Supersampling", "A render paints this many times as wide and high, and averages.",
         settings.supersampling, {{"Off", 1}, {"2\u00d7", 2}, {"3\u00d7", 3}, {"4\u00d7", 4}});
  const float width = ImGui::GetItemRectMax().x - ImGui::GetCursorScreenPos().x;
  ImGui::BeginDisabled(render_.is_running());
  if (widgets::button("Render this run", width, widgets::ButtonStyle::primary)) {
    render_.start(settings);
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndDisabled();
  widgets::paragraph(
      "Render plays the run again from its start, with its timeline and all that you did, and drops no "
      "frame.",
      palette::faint, Font::small, width);
}

}  // namespace myxo
