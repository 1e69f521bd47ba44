#include "app/window/panels/overlays.hpp"

#include <algorithm>

#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "render/colour_maps.hpp"

namespace myxo {
namespace {

// The point at `share` of the viewport, which is kept a margin away from its edges.
ImVec2 point_in(const Rectangle& area, ImVec2 share) {
  const double margin = scaled(12);
  const glm::vec2 point(glm::mix(area.low + margin, area.high - margin, glm::dvec2(share.x, share.y)));
  return {point.x, point.y};
}

void draw_legend(const Legend& legend, const std::string& colour_map, const Rectangle& area) {
  const widgets::Card card("legend", point_in(area, {0, 1}), {0, 1});
  const float width = scaled(220);
  const float right_edge = ImGui::GetCursorPosX() + width;
  widgets::text(legend.name, palette::text, Font::bold);
  ImGui::SameLine();
  widgets::text(legend.logarithmic ? "logarithmic" : "linear", palette::faint);

  ImGui::Dummy({width, scaled(10)});
  const ImVec2 low = ImGui::GetItemRectMin();
  const float bottom = ImGui::GetItemRectMax().y;
  const auto colour_at = [&](float share) {
    return widgets::packed(colour_from_linear(colour_map_at(colour_map, share)));
  };
  constexpr int bands = 32;
  for (int band = 0; band < bands; ++band) {
    const float from = static_cast<float>(band) / bands;
    const float to = static_cast<float>(band + 1) / bands;
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({low.x + (from * width), low.y},
                                                        {low.x + (to * width), bottom}, colour_at(from),
                                                        colour_at(to), colour_at(to), colour_at(from));
  }
  widgets::text(readable(legend.low), palette::label);
  const std::string high = readable(legend.high);
  ImGui::SameLine(right_edge - widgets::text_width(high));
  widgets::text(high, palette::label);
}

void draw_key(const Legend& legend, const Rectangle& area) {
  const widgets::Card card("key", point_in(area, {0, 1}), {0, 1});
  widgets::text(legend.name, palette::text, Font::bold);
  for (const auto& [name, colour] : legend.key) {
    widgets::text(icon::dot, widgets::packed(colour));
    ImGui::SameLine();
    widgets::text(name, palette::label);
  }
}

void draw_messages(Messages& messages, const Rectangle& area) {
  const float width = std::clamp(static_cast<float>(area.size().x) - scaled(120), scaled(120), scaled(560));
  ImVec2 place = point_in(area, {0.5F, 0});
  std::optional<std::string> dismissed;
  int count = 0;
  for (const Message& message : messages.all()) {
    const widgets::Card card(fmt::format("message {}", count++).c_str(), place, {0.5F, 0}, true);
    ImGui::AlignTextToFramePadding();
    widgets::text(message.is_error ? icon::warning : icon::done,
                  message.is_error ? palette::alert : palette::accent);
    ImGui::SameLine(0, scaled(10));
    // A compiler's complaints can run to pages, and the first of them is the one that matters.
    constexpr std::size_t longest = 1200;
    widgets::paragraph(
        message.text.size() > longest ? message.text.substr(0, longest) + "\u2026" : message.text,
        palette::text, Font::regular, width);
    ImGui::SameLine(0, scaled(10));
    if (widgets::button(icon::close, 0, widgets::Look::quiet)) dismissed = message.text;
    widgets::tooltip("Dismiss.", "Esc");
    place.y += ImGui::GetWindowHeight() + scaled(6);
  }
  if (dismissed) messages.dismiss(*dismissed);
}

// ImGui hides a new window for a frame while it measures it, and this must show at once.
void draw_opening(const std::string& scene, const Rectangle& area) {
  const std::string words = fmt::format("Opening {}\u2026", Path(scene).filename().string());
  const TextStyle style(palette::text, Font::title);
  const ImVec2 middle = point_in(area, {0.5F, 0.5F});
  const ImVec2 half(std::round(widgets::text_width(words) / 2), std::round(ImGui::GetFontSize() / 2));
  const float padding = scaled(24);
  ImDrawList& canvas = *ImGui::GetForegroundDrawList();
  canvas.AddRectFilled({middle.x - half.x - padding, middle.y - half.y - padding},
                       {middle.x + half.x + padding, middle.y + half.y + padding}, palette::card, scaled(12));
  canvas.AddText({middle.x - half.x, middle.y - half.y}, palette::text, words.c_str());
}

}  // namespace

void draw_overlays(Workbench& bench) {
  const Rectangle& area = bench.viewport.area();
  std::optional<Legend> legend;
  bench.messages.attempt([&] { legend = bench.lab.simulation().legend(); });
  if (legend && !legend->key.empty()) {
    if (bench.shows_panels) draw_key(*legend, area);
  } else if (legend) {
    draw_legend(*legend, bench.lab.parameters().get<std::string>("view.colour_map"), area);
  }
  draw_recording_cards(bench);
  if (bench.shows_shortcuts) draw_shortcuts_sheet(bench);
  bench.messages.expire(bench.alarm);
  draw_messages(bench.messages, area);
  if (const std::optional<Scene>& scene = bench.lab.requested_scene()) draw_opening(scene->name, area);
  const Arrival& arrival = bench.editing.arrival();
  if (arrival.scene() != nullptr && arrival.question() == nullptr) draw_opening(arrival.scene()->name, area);
}

}  // namespace myxo
