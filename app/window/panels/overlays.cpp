#include "app/window/panels/overlays.hpp"

#include <algorithm>
#include <array>

#include "app/window/panels/file_menus.hpp"
#include "app/window/panels/measuring.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"
#include "base/text.hpp"
#include "render/colour_maps.hpp"

namespace myxo {
namespace {

void draw_colour_bar(CardLayout& cards, const Legend& legend, const std::string& colour_map) {
  const widgets::Card card(cards, "legend", {0, 1});
  const float width = widgets::fitting_width(cards, scaled(220));
  const float right_edge = ImGui::GetCursorPosX() + width;
  widgets::text(as_label(legend.name), palette::text, Font::bold);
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
  ImGui::SameLine();
  ImGui::SetCursorPosX(right_edge - widgets::text_width(high));
  widgets::text(high, palette::label);
}

void draw_key(CardLayout& cards, const Legend& legend) {
  const widgets::Card card(cards, "key", {0, 1});
  widgets::text(as_label(legend.name), palette::text, Font::bold);
  for (const auto& [name, colour] : legend.key) {
    widgets::text(icon::dot, widgets::packed(colour));
    ImGui::SameLine();
    widgets::text(name, palette::label);
  }
}

void draw_legend(Workbench& bench) {
  std::optional<Legend> legend;
  bench.messages.attempt([&] { legend = bench.lab.simulation().legend(); });
  if (legend && !legend->key.empty()) {
    if (bench.shows_panels) draw_key(bench.cards, *legend);
  } else if (legend) {
    draw_colour_bar(bench.cards, *legend, bench.lab.parameters().get<std::string>("view.colour_map"));
  }
}

// Returns whether there was room for them all.
bool draw_messages(CardLayout& cards, Messages& messages) {
  // In the order of Message::Kind.
  constexpr std::array<std::pair<const char*, ImU32>, 4> symbols{{{icon::done, palette::accent},
                                                                  {icon::about, palette::note},
                                                                  {icon::warning, palette::caution},
                                                                  {icon::warning, palette::alert}}};
  // They go between the cards at the top if there is room, and otherwise below them.
  const double room = cards.room_at_top() >= scaled(320) ? cards.room_at_top() : cards.width();
  const float width = std::clamp(static_cast<float>(room) - scaled(88), scaled(40), scaled(560));
  const int crowded_out = cards.crowded_out();
  std::optional<std::string> dismissed;
  int count = 0;
  for (const Message& message : messages.all()) {
    const widgets::Card card(cards, fmt::format("message {}", count++), {0.5, 0}, true);
    ImGui::AlignTextToFramePadding();
    const auto& [symbol, colour] = symbols.at(static_cast<std::size_t>(message.kind));
    widgets::text(symbol, colour);
    ImGui::SameLine(0, scaled(10));
    // A compiler's complaints can run to pages, and the first of them is the one that matters.
    constexpr std::size_t longest = 1200;
    widgets::paragraph(message.text.size() > longest
                           ? std::string(first_bytes(message.text, longest)) + "\u2026"
                           : message.text,
                       palette::text, Font::regular, width);
    ImGui::SameLine(0, scaled(10));
    if (widgets::button(icon::close, 0, widgets::Look::quiet)) dismissed = message.text;
    widgets::tooltip("Dismiss.", "Esc");
  }
  if (dismissed) messages.dismiss(*dismissed);
  return cards.crowded_out() == crowded_out;
}

// ImGui hides a new window for a frame while it measures it, and this must show at once.
void draw_opening(const Scene& scene, const Rectangle& area) {
  const Path file = scene.snapshot.empty() ? scene.name : scene.snapshot;
  const std::string words =
      fmt::format("Opening {}\u2026", is_autosave(file) ? "the kept run" : file.filename().string());
  const TextStyle style(palette::text, Font::title);
  const glm::vec2 middle(glm::round((area.low + area.high) / 2.0));
  const ImVec2 half(std::round(widgets::text_width(words) / 2), std::round(ImGui::GetFontSize() / 2));
  const float padding = scaled(24);
  ImDrawList& canvas = *ImGui::GetForegroundDrawList();
  canvas.AddRectFilled({middle.x - half.x - padding, middle.y - half.y - padding},
                       {middle.x + half.x + padding, middle.y + half.y + padding}, palette::card, scaled(12));
  canvas.AddText({middle.x - half.x, middle.y - half.y}, palette::text, words.c_str());
}

}  // namespace

void Overlays::draw(Workbench& bench) {
  const Rectangle& world = bench.viewport.area();
  const Size window = bench.shell.size();
  // If the panels leave hardly any of the world, only what must be seen is shown, and it lies over them.
  const bool has_room = world.size().x >= scaled(170) && world.size().y >= scaled(70);
  const Rectangle area = has_room ? world : Rectangle{{0, 0}, {window.width, window.height}};
  const double margin = scaled(12);
  bench.cards.begin_frame({area.low + margin, area.high - margin}, scaled(6), scaled(70));

  bench.messages.expire(bench.alarm);
  const bool messages_go_first = messages_go_first_ && !bench.messages.all().empty();
  draw_recording_cards(bench);
  if (messages_go_first) draw_messages(bench.cards, bench.messages);
  if (has_room && bench.shows_panels) {
    draw_agent_card(bench);
    draw_plots_card(bench);
  }
  draw_offer(bench);
  messages_go_first_ = messages_go_first || !draw_messages(bench.cards, bench.messages);
  if (has_room) draw_legend(bench);
  if (has_room && bench.shows_panels) readout_.draw(bench);
  if (bench.cards.is_settling() || messages_go_first_ != messages_go_first) bench.alarm.set(now());

  if (bench.shows_shortcuts) draw_shortcuts_sheet(bench);
  if (const std::optional<Scene>& scene = bench.lab.requested_scene()) draw_opening(*scene, world);
  const Arrival& arrival = bench.editing.arrival();
  if (arrival.scene() != nullptr && arrival.question() == nullptr) draw_opening(*arrival.scene(), world);
}

}  // namespace myxo
