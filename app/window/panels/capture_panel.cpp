#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"

namespace myxo {

void draw_capture_panel(Capture& capture) {
  const bool recording = capture.is_recording();
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float format_width = scaled(104);
  const float camera_width = scaled(44);
  const float record_width = ImGui::GetContentRegionAvail().x - format_width - camera_width - (2 * gap);

  const std::string label =
      recording ? widgets::labelled(icon::stop, "Stop") : widgets::labelled(icon::video, "Record");
  if (widgets::button(label, record_width, recording ? widgets::Look::alert : widgets::Look::normal)) {
    capture.toggle_recording();
  }
  widgets::tooltip("Record the world as it is shown, without the panels, into the current folder.", "V");

  ImGui::SameLine();
  ImGui::BeginGroup();
  const auto clicked =
      widgets::segments({"MP4", "PNGs"}, static_cast<std::size_t>(capture.format()), format_width);
  if (clicked && !recording) capture.set_format(static_cast<ClipFormat>(*clicked));
  ImGui::EndGroup();
  widgets::tooltip("A clip is a video, which needs ffmpeg, or a folder of numbered pictures.");

  ImGui::SameLine();
  if (widgets::button(icon::camera, camera_width)) capture.take_screenshot();
  widgets::tooltip("Save a screenshot of the world in the current folder.", "S or F12");
}

}  // namespace myxo
