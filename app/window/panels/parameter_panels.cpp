#include <algorithm>
#include <array>
#include <cmath>

#include "app/window/panels/measuring.hpp"
#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

constexpr std::array<const char*, 2> field_rates{"evaporation", "diffusion"};

void draw_parameters(Lab& lab, ParameterEditor& editor, const char* icon, const std::string& title,
                     const std::vector<std::string>& names, ImU32 icon_colour = palette::faint) {
  if (names.empty() || !widgets::section(icon, title, true, icon_colour)) return;
  editor.rows(lab, names);
}

// A row for each field keeps even seven of them in view.
void draw_field_table(Lab& lab, ParameterEditor& editor, const std::vector<std::string>& fields) {
  const Parameters& parameters = lab.parameters();
  const float left = ImGui::GetCursorPosX();
  const float name_width = widgets::usual_label_width();
  const float column = std::floor((ImGui::GetContentRegionAvail().x - name_width) / 2);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - scaled(4));
  ImGui::Dummy({name_width, scaled(14)});
  for (const char* rate : field_rates) {
    ImGui::SameLine(0, 0);
    ImGui::Dummy({column, scaled(14)});
    {
      const TextStyle small(palette::label, Font::small);
      widgets::text_in_item(as_label(rate), palette::label, 0, scaled(25));
    }
    widgets::tooltip(parameters.at(fields.front() + "." + rate).help);
  }
  for (const std::string& field : fields) {
    widgets::row_label("");
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {corner.x + scaled(4), corner.y + (ImGui::GetFrameHeight() / 2)}, scaled(4),
        widgets::packed(colour_of(parameters, field).value()));
    widgets::text_in_item(as_label(field), palette::label, 0, scaled(14));
    widgets::tooltip("", fmt::format("{}\n{}", as_flag(parameters.at(field + ".evaporation")),
                                     as_flag(parameters.at(field + ".diffusion"))));
    float place = left + name_width;
    for (const char* rate : field_rates) {
      ImGui::SameLine();
      ImGui::SetCursorPosX(place);
      editor.cell(lab, field + "." + rate, column);
      place += column;
    }
  }
}

void draw_fields(Lab& lab, ParameterEditor& editor, const std::vector<std::string>& fields) {
  if (fields.size() > 1) {
    if (widgets::section(icon::fields, "Fields", true)) draw_field_table(lab, editor, fields);
  } else if (!fields.empty()) {
    const std::string& field = fields.front();
    if (!widgets::section(icon::fields, as_label(field) + " field", true,
                          colour_of_measure(lab.parameters(), field)))
      return;
    for (const char* rate : field_rates) editor.row(lab, field + "." + rate, as_label(rate));
  }
}

}  // namespace

std::optional<Colour> colour_of(const Parameters& parameters, const std::string& owner) {
  const Parameter* parameter = parameters.find(owner + ".colour");
  const Colour* colour = parameter != nullptr ? std::get_if<Colour>(&parameter->value) : nullptr;
  return colour != nullptr ? std::optional(*colour) : std::nullopt;
}

void draw_first_parameters(Lab& lab, ParameterEditor& editor, const SidebarPlan& plan) {
  draw_parameters(lab, editor, icon::main, "Main parameters", plan.main, palette::accent);
  draw_fields(lab, editor, plan.fields);
}

void draw_other_parameters(Lab& lab, ParameterEditor& editor, const SidebarPlan& plan) {
  draw_parameters(lab, editor, icon::rules, plan.main.empty() ? "Parameters" : "More parameters", plan.rules);
  draw_parameters(lab, editor, icon::world, "World", plan.world);
  draw_parameters(lab, editor, icon::agents, "Agents", plan.breeds);
  draw_parameters(lab, editor, icon::layers, "Fields and layers", plan.planes);
  draw_parameters(lab, editor, icon::view, "View", plan.view);
}

}  // namespace myxo
