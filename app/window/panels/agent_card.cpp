#include "app/window/panels/measuring.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {

void draw_agent_card(Workbench& bench) {
  Follower& follower = bench.follower;
  if (!follower.agent()) return;
  const AgentView& agent = *follower.agent();
  const float width = widgets::fitting_width(bench.cards, scaled(190));
  const widgets::Card card(bench.cards, "agent", {1, 0}, true);
  const float right_edge = ImGui::GetCursorPosX() + width;

  ImGui::AlignTextToFramePadding();
  widgets::text(icon::dot, colour_of_measure(bench.lab.parameters(), agent.breed));
  ImGui::SameLine();
  widgets::text(fmt::format("{} {}", as_label(agent.breed), agent.tag.id), palette::text, Font::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(right_edge - ImGui::GetFrameHeight(), ImGui::GetCursorPosX()));
  const bool lets_go = widgets::button(icon::close, 0, widgets::Look::quiet);
  widgets::tooltip("Let it go.", "Esc");

  const bool follows = follower.is_following();
  if (widgets::button(widgets::labelled(icon::fit, follows ? "Following" : "Follow"), width,
                      follows ? widgets::Look::chosen : widgets::Look::normal)) {
    follower.toggle_following();
  }
  widgets::tooltip("Keep the camera on it, until you pan or it dies.", "G");

  widgets::name_and_value("x", fmt::format("{:.2f}", agent.place.x), right_edge);
  widgets::name_and_value("y", fmt::format("{:.2f}", agent.place.y), right_edge);
  widgets::name_and_value("Heading", fmt::format("{:.1f}\u00b0", agent.heading), right_edge);
  for (const auto& [name, value] : agent.state)
    widgets::name_and_value(as_label(name), readable_value(value), right_edge);
  if (lets_go) follower.let_go();
}

}  // namespace myxo
