#include "app/window/panels/parameter_panels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/window/panels/scene_colours.hpp"
#include "app/window/toolkit/formatting.hpp"
#include "app/window/widgets/widgets.hpp"

namespace myxo {
namespace {

constexpr std::array<const char*, 2> field_rates{"evaporation", "diffusion"};

}  // namespace

void ParameterPanels::draw_first(const ParameterGroups& groups) {
  draw_section(icon::main, "Main parameters", groups.main, palette::accent);
  curves_.draw();
  draw_fields(groups.fields);
}

void ParameterPanels::draw_others(const ParameterGroups& groups) {
  draw_section(icon::rules, groups.main.empty() ? "Parameters" : "More parameters", groups.rules);
  draw_section(icon::world, "World", groups.world);
  draw_section(icon::agents, "Agents", groups.breeds);
  draw_section(icon::layers, "Fields and layers", groups.planes);
  if (!widgets::section(icon::view, "View", true)) return;
  palettes_.draw();
  rows_.rows(groups.view);
}

void ParameterPanels::draw_found(const std::string& query) {
  const Parameters& parameters = scene_.parameters();
  std::vector<std::string> by_name;
  std::vector<std::string> by_help;
  std::vector<std::string> hidden;
  for (const Parameter& parameter : parameters.all()) {
    const std::string names = label_of(parameter) + " " + parameter.name;
    if (!has_every_word(names + " " + parameter.help, query)) continue;
    if (parameters.matters(parameter)) {
      (has_every_word(names, query) ? by_name : by_help).push_back(parameter.name);
    } else if (const Parameter* condition = parameters.find(parameter.matters_when.first)) {
      hidden.push_back(fmt::format("{} shows when {} is {}.", label_of(parameter), label_of(*condition),
                                   parameter.matters_when.second));
    }
  }
  by_name.insert(by_name.end(), by_help.begin(), by_help.end());
  const bool finds_palette = has_every_word("colour color palette", query);
  if (finds_palette) palettes_.draw();
  rows_.rows(by_name);
  if (by_name.empty() && hidden.empty() && !finds_palette)
    hidden.emplace_back("No parameter has all of those words.");
  for (const std::string& note : hidden) widgets::paragraph(note, palette::faint, Font::small);
}

void ParameterPanels::answer_browse_request() {
  if (const std::optional<std::string> name = rows_.controls().take_browse_request()) ask_for_picture(*name);
}

void ParameterPanels::draw_section(const char* icon, const std::string& title,
                                   const std::vector<std::string>& names, ImU32 icon_colour) {
  if (names.empty() || !widgets::section(icon, title, true, icon_colour)) return;
  rows_.rows(names);
}

void ParameterPanels::draw_fields(const std::vector<std::string>& fields) {
  if (fields.size() > 1) {
    if (widgets::section(icon::fields, "Fields", true)) draw_field_table(fields);
  } else if (!fields.empty()) {
    const std::string& field = fields.front();
    if (!widgets::section(icon::fields, as_label(field) + " field", true,
                          colour_of_measure(scene_.parameters(), field)))
      return;
    for (const char* rate : field_rates) rows_.row(field + "." + rate, as_label(rate));
  }
}

// A row for each field keeps even seven of them in view.
void ParameterPanels::draw_field_table(const std::vector<std::string>& fields) {
  const Parameters& parameters = scene_.parameters();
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
      rows_.cell(field + "." + rate, column);
      place += column;
    }
  }
}

void ParameterPanels::ask_for_picture(const std::string& parameter) {
  const FileDialog::Question question{
      "Choose a picture", "Pictures | *.png *.jpg *.jpeg *.bmp *.gif *.PNG *.JPG *.JPEG *.BMP *.GIF",
      "type the file's name"};
  scene_.messages().attempt(
      [&] { dialog_.ask(question, [this, parameter](const Path& file) { editor_.set(parameter, file); }); });
}

}  // namespace myxo
