#include "app/window/panels/capture_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr float choices_width = 300;
constexpr std::array<const char*, 4> format_names{"MP4", "WebM", "GIF", "PNGs"};

template <class Choice>
void choose(std::string_view label, std::string_view help, Choice& value,
            const std::vector<std::pair<std::string, Choice>>& choices, float width = choices_width) {
  widgets::row_label(label);
  widgets::tooltip(help);
  std::vector<std::string> names(choices.size());
  std::ranges::transform(choices, names.begin(), &std::pair<std::string, Choice>::first);
  const auto chosen = std::ranges::find(choices, value, &std::pair<std::string, Choice>::second);
  if (const auto clicked = widgets::segments(names, chosen - choices.begin(), scaled(width)))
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
  const Shape shape = settings.shape;
  choose("Frame", "The window shows what the film will hold.", settings.shape,
         {{"Window", Shape::window},
          {"16:9", Shape::wide},
          {"Square", Shape::square},
          {"9:16", Shape::vertical}});
  // A ready frame is nearly always wanted at its usual size.
  if (shape == Shape::window && settings.shape != shape && settings.short_side == 0)
    settings.short_side = 1080;
  choose("Size", "It need not be the window's.", settings.short_side,
         {{"Shown", 0}, {"480p", 480}, {"720p", 720}, {"1080p", 1080}, {"4K", 2160}, {"8K", 4320}});
  choose("Frames a second", "A GIF plays 50 at most.", settings.frames_per_second,
         {{"15", 15}, {"24", 24}, {"30", 30}, {"60", 60}});
}

void draw_switch(const char* label, std::string_view help, bool& is_on, float label_width = 0) {
  ImGui::PushID(label);
  widgets::row_label(label, palette::label, label_width);
  widgets::tooltip(help);
  if (widgets::toggle(is_on)) is_on = !is_on;
  widgets::tooltip(help);
  ImGui::PopID();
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

void CapturePanel::draw_length(FilmSettings& settings) {
  constexpr float field_width = 60;
  choose<double>("Length",
                 "Without a set length, a clip goes on until you stop it, and a render lasts as long as the "
                 "timeline or the run.",
                 settings.seconds, {{"Any", 0}, {"5 s", 5}, {"10 s", 10}, {"15 s", 15}, {"30 s", 30}},
                 choices_width - field_width - 6);
  ImGui::SameLine();
  const Parameter length{
      .name = "the length", .value = settings.seconds, .low = 0, .high = Timeline::longest};
  const ParameterEdit edit =
      field_.text_field(length, scaled(field_width), settings.seconds == 0 ? "Other" : "");
  widgets::tooltip("Type another length, in seconds.");
  if (!edit) return;
  scene_.messages().attempt([&] {
    Parameters table;
    table.add(length);
    table.set_from_text(length.name, *edit);
    settings.seconds = table.get<double>(length.name);
  });
}

// Says what a render would make, as in "1080 x 1920, 10 s, looping, with music".
std::string CapturePanel::summary() {
  const FilmSettings& settings = capture_.settings();
  const glm::ivec2 shown(viewport_.picture().size());
  const auto [width, height] = settings.resolution({std::max(shown.x, 1), std::max(shown.y, 1)}).sides();
  std::string text = fmt::format("{} \u00d7 {}", width, height);
  if (const double seconds = settings.seconds > 0 ? settings.seconds : scene_.run().length(); seconds > 0)
    text += fmt::format(", {} s", readable(std::round(seconds * 100) / 100));
  if (settings.loops) text += ", looping";
  if (!scene_.run().script().timeline.music) return text;
  const bool has_sound =
      settings.format == FilmSettings::Format::mp4 || settings.format == FilmSettings::Format::webm;
  return text + (has_sound ? ", with music" : ", without the music, which needs MP4 or WebM");
}

void CapturePanel::draw_settings_menu() {
  FilmSettings& settings = capture_.settings();
  ImGui::BeginDisabled(capture_.is_recording());
  draw_choices(settings);
  draw_length(settings);
  draw_switch("Loop", "Make the film's end flow into its start.", settings.loops);
  ImGui::SameLine(0, scaled(68));
  draw_switch("Caption", "Write the step in a corner of the film.", settings.caption, scaled(66));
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
  widgets::paragraph(summary(), palette::label, Font::small, width);
  widgets::paragraph(
      "Render plays the run again from its start, with its timeline and all that you did, and drops no "
      "frame.",
      palette::faint, Font::small, width);
}

}  // namespace myxo
