#include "app/window/panels/agent_card.hpp"

#include <algorithm>

#include "app/window/panels/scene_colours.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {

void AgentCard::draw() {
  if (!tracker_.agent()) return;
  const AgentView& agent = *tracker_.agent();
  widgets::Card card(cards_, "agent", {1, 0}, true);
  const float width = card.width(scaled(190));
  const float right_edge = ImGui::GetCursorPosX() + width;

  ImGui::AlignTextToFramePadding();
  widgets::text(icon::dot, colour_of_measure(scene_.parameters(), agent.breed));
  ImGui::SameLine();
  widgets::text(agent.is_blob() ? "Blob of " + lower_case(as_label(agent.breed))
                                : fmt::format("{} {}", as_label(agent.breed), agent.tag.id),
                palette::text, Font::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(right_edge - ImGui::GetFrameHeight(), ImGui::GetCursorPosX()));
  const bool deselects = widgets::button(icon::close, 0, widgets::ButtonStyle::quiet);
  widgets::tooltip("Let it go.", "Esc");

  const bool follows = tracker_.is_following();
  if (widgets::button(widgets::labelled(icon::fit, follows ? "Following" : "Follow"), width,
                      follows ? widgets::ButtonStyle::chosen : widgets::ButtonStyle::normal)) {
    tracker_.toggle_following();
  }
  widgets::tooltip(agent.is_blob()
                       ? "Keep the camera on it, until you pan. If it dies, the nearest takes its place."
                       : "Keep the camera on it, until you pan or it dies.",
                   "G");

  widgets::name_and_value("x", fmt::format("{:.2f}", agent.place.x), right_edge);
  widgets::name_and_value("y", fmt::format("{:.2f}", agent.place.y), right_edge);
  if (agent.z) widgets::name_and_value("z", fmt::format("{:.2f}", *agent.z), right_edge);
  widgets::name_and_value("Heading", fmt::format("{:.1f}\u00b0", agent.heading), right_edge);
  for (const auto& [name, value] : agent.state)
    widgets::name_and_value(as_label(name), readable_value(value), right_edge);
  if (deselects) tracker_.deselect();
}

}  // namespace myxo
