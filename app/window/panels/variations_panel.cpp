#include "app/window/panels/variations_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/card.hpp"
#include "app/window/widgets/widgets.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// A processor paints about this many pixels a frame, over all the variations.
constexpr double variation_pixels_on_cpu = 240'000;

}  // namespace

void VariationsPanel::draw(const Rectangle& area) {
  if (request_) std::exchange(request_, nullptr)();
  if (!variations_.is_open()) return;
  const glm::vec2 low(area.low);
  const glm::vec2 size(area.size());
  const widgets::Dock dock("variations", {low.x, low.y}, {size.x, size.y}, {scaled(12), scaled(12)},
                           palette::background);
  draw_toolbar();
  draw_grid();
}

void VariationsPanel::draw_toolbar() {
  const float right_edge = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const bool is_wide = ImGui::GetContentRegionAvail().x >= scaled(720);
  const auto button = [&](const char* icon, const char* label, bool is_usable = true) {
    const bool clicked =
        widgets::button(is_wide ? widgets::labelled(icon, label) : icon, is_wide ? scaled(84) : 0,
                        is_usable ? widgets::ButtonStyle::normal : widgets::ButtonStyle::quiet);
    ImGui::SameLine();
    return clicked;
  };
  if (button(icon::undo, "Back", variations_.can_go_back())) request_ = [this] { variations_.go_back(); };
  widgets::tooltip("Return to the variations before these.");
  if (button(icon::shuffle, "More")) request_ = [this] { variations_.breed(0); };
  widgets::tooltip("Make other variations of the same parent.");
  if (button(icon::lock, "Locks")) ImGui::OpenPopup("locks");
  widgets::tooltip("Choose the parameters that must stay as they are.");
  draw_locks();

  const Parameter& spread = variations_.settings().at("spread");
  ImGui::SameLine(0, scaled(14));
  widgets::row_label(label_of(spread), palette::label, scaled(54));
  widgets::tooltip(spread.help);
  if (const ParameterEdit edit = controls_.control(spread, scaled(is_wide ? 150 : 90)))
    request_ = [this, edit] { variations_.set("spread", *edit); };
  ImGui::SameLine(0, scaled(14));
  if (const auto grid = widgets::segments({"4", "9", "16"}, variations_.side() - 2, scaled(96)))
    request_ = [this, grid] { variations_.set("side", std::to_string(*grid + 2)); };

  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(right_edge - ImGui::GetFrameHeight(), ImGui::GetCursorPosX()));
  if (widgets::button(icon::close, 0, widgets::ButtonStyle::quiet))
    request_ = [this] { variations_.set_open(false); };
  widgets::tooltip("Return to your world as it was.", "M");
  widgets::paragraph("Click a world to breed from it. Click Adopt to give its parameters to your own world.",
                     palette::faint, Font::small);
}

void VariationsPanel::draw_locks() {
  if (!ImGui::IsPopupOpen("locks")) return;
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + scaled(4)});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, ImGui::GetIO().DisplaySize.y - scaled(80)});
  if (!ImGui::BeginPopup("locks")) return;
  for (const std::string& name : mutable_names(scene_.parameters())) {
    const bool is_locked = variations_.is_locked(name);
    ImGui::PushID(name.c_str());
    if (widgets::list_toggle(is_locked ? icon::lock : icon::unlock,
                             name == all_colours ? "Colours" : label_of(scene_.parameters().at(name)),
                             is_locked))
      request_ = [this, name] { variations_.toggle_lock(name); };
    ImGui::PopID();
  }
  ImGui::EndPopup();
}

// The pictures have the world's shape, unless that is very long.
void VariationsPanel::draw_grid() {
  const Size world = scene_.simulation().size();
  const float shape =
      std::clamp(static_cast<float>(world.width) / static_cast<float>(world.height), 0.5F, 2.0F);
  const auto side = static_cast<float>(variations_.side());
  const float gap = scaled(8);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float height =
      std::floor(std::min((room.y + gap) / side - gap, ((room.x + gap) / side - gap) / shape));
  if (height < 2) return;
  const ImVec2 size(std::floor(height * shape), height);
  const ImVec2 corner(ImGui::GetCursorPosX() + std::floor((room.x + gap - (side * (size.x + gap))) / 2),
                      ImGui::GetCursorPosY() + std::floor((room.y + gap - (side * (size.y + gap))) / 2));
  for (int index = 0; index < std::ssize(variations_.variants()); ++index) {
    const auto [row, column] = std::div(index, variations_.side());
    ImGui::SetCursorPos({corner.x + (static_cast<float>(column) * (size.x + gap)),
                         corner.y + (static_cast<float>(row) * (size.y + gap))});
    ImGui::PushID(index);
    draw_variant(index, size);
    ImGui::PopID();
  }
}

void VariationsPanel::draw_variant(std::size_t index, ImVec2 size) {
  Variant& variant = variations_.variants().at(index);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high(low.x + size.x, low.y + size.y);
  const double pixels = static_cast<double>(variations_.variants().size()) * size.x * size.y;
  const double scale = device_.info().is_cpu ? std::min(1.0, std::sqrt(variation_pixels_on_cpu / pixels)) : 1;
  const Size frame{std::max(static_cast<int>(size.x * scale), 1),
                   std::max(static_cast<int>(size.y * scale), 1)};
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (const unsigned picture =
          variant.paint(Camera::from(scene_.parameters()), frame, ImGui::GetIO().DeltaTime))
    canvas.AddImage(widgets::texture_id(picture), low, high);

  const float inset = scaled(8);
  if (!variant.problem().empty()) {
    canvas.AddRectFilled(low, high, palette::card);
    const ImVec4 clip(low.x, low.y, high.x, high.y);
    canvas.AddText(nullptr, 0, {low.x + inset, low.y + inset}, palette::caution, variant.problem().c_str(),
                   nullptr, size.x - (2 * inset), &clip);
  }
  const bool is_hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                          ImGui::IsMouseHoveringRect(low, high);
  canvas.AddRect(low, high, is_hovered ? palette::accent : palette::line, 0, 0, is_hovered ? scaled(2) : 1);
  const auto draw_note = [&](const std::string& words) {
    const TextStyle small(palette::text, Font::small);
    const ImVec2 text = ImGui::CalcTextSize(words.c_str());
    canvas.PushClipRect(low, high, true);
    canvas.AddRectFilled({low.x + inset, low.y + inset},
                         {low.x + text.x + (3 * inset), low.y + text.y + (2 * inset)}, palette::card,
                         ImGui::GetStyle().FrameRounding);
    canvas.AddText({low.x + (2 * inset), low.y + (1.5F * inset)}, palette::text, words.c_str());
    canvas.PopClipRect();
  };
  const Mutations& parent = variations_.variants().front().mutations();
  if (index == 0) draw_note("Parent" + (is_hovered && !parent.empty() ? "\n" + describe(parent, {}) : ""));
  if (is_hovered && index > 0) draw_note(describe(variant.mutations(), parent));

  // The first of two items that overlap gets the click.
  if (is_hovered) {
    ImGui::SetCursorScreenPos({high.x - inset - scaled(72), high.y - inset - ImGui::GetFrameHeight()});
    if (widgets::button("Adopt", scaled(72), widgets::ButtonStyle::primary))
      request_ = [this, index] { variations_.adopt(index); };
  }
  ImGui::SetCursorScreenPos(low);
  if (ImGui::InvisibleButton("breed", size)) request_ = [this, index] { variations_.breed(index); };
}

// Lists the values that differ from the parent's, one to a line.
std::string VariationsPanel::describe(const Mutations& mutations, const Mutations& parent) const {
  std::vector<std::string> lines;
  bool has_colours = false;
  for (const auto& [name, text] : mutations) {
    const Parameter& parameter = scene_.parameters().at(name);
    const auto inherited = parent.find(name);
    const std::string before =
        inherited != parent.end() ? inherited->second : readable_value(parameter.value);
    if (before == text) continue;
    has_colours |= parameter.effect == Effect::view;
    if (parameter.effect != Effect::view)
      lines.push_back(fmt::format("{}  {} \u2192 {}", label_of(parameter), before, text));
  }
  if (has_colours) lines.emplace_back("Other colours");
  return lines.empty() ? "No change" : join(lines, "\n");
}

}  // namespace myxo
