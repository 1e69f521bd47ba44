#include <algorithm>

#include "app/window/panels/panels.hpp"
#include "app/window/widgets.hpp"
#include "app/window/wording.hpp"

namespace myxo {
namespace {

struct Group {
  std::string owner;  // Empty for the model's own parameters.
  std::vector<std::string> names;
  bool restarts = false;
};

std::string owner_of(const std::string& name) {
  const std::size_t dot = name.find('.');
  return dot == std::string::npos ? "" : name.substr(0, dot);
}

// The parameters of the view, or all the others, by owner and in the order of the table.
std::vector<Group> groups_of(const Parameters& parameters, bool of_view) {
  std::vector<Group> groups;
  for (const Parameter& parameter : parameters.all()) {
    const bool in_run_panel = parameter.name == "seed" || parameter.name == "view.speed";
    if (in_run_panel || (parameter.effect == Effect::view) != of_view || !parameters.matters(parameter))
      continue;
    const std::string owner = owner_of(parameter.name);
    auto group = std::ranges::find(groups, owner, &Group::owner);
    if (group == groups.end()) {
      group = groups.insert(group, {.owner = owner, .restarts = parameter.effect == Effect::restart});
    }
    group->names.push_back(parameter.name);
  }
  return groups;
}

bool begin_group(const Parameters& parameters, const std::string& owner) {
  if (owner.empty()) return widgets::section(icon::rules, "Rules", true);
  if (owner == "world") return widgets::section(icon::world, "World", true);
  const std::optional<Colour> colour = colour_of(parameters, owner);
  return widgets::section(icon::dot, as_label(owner), true,
                          colour ? widgets::packed(*colour) : palette::faint);
}

}  // namespace

std::optional<Colour> colour_of(const Parameters& parameters, const std::string& owner) {
  const Parameter* parameter = parameters.find(owner + ".colour");
  const Colour* colour = parameter != nullptr ? std::get_if<Colour>(&parameter->value) : nullptr;
  return colour != nullptr ? std::optional(*colour) : std::nullopt;
}

void draw_rule_panels(Lab& lab, ParameterEditor& editor) {
  std::vector<Group> groups = groups_of(lab.parameters(), false);
  // The model's own parameters are the most fun to play with, and what sets the world up comes last.
  std::ranges::stable_sort(groups, {}, [](const Group& group) {
    return group.owner.empty() ? 0 : 1 + static_cast<int>(group.restarts);
  });
  for (const Group& group : groups) {
    ImGui::PushID(group.owner.c_str());
    if (begin_group(lab.parameters(), group.owner)) {
      for (const std::string& name : group.names) editor.row(lab, name);
    }
    ImGui::PopID();
  }
}

void draw_view_panel(Workbench& bench, ParameterEditor& editor) {
  if (!widgets::section(icon::view, "View", true)) return;
  for (const Group& group : groups_of(bench.lab.parameters(), true)) {
    if (group.owner != "view") {
      ImGui::Dummy({0, scaled(1)});
      widgets::text(group.owner.empty() ? "Rules" : as_label(group.owner), palette::faint, Font::small);
    }
    for (const std::string& name : group.names) editor.row(bench.lab, name);
  }
}

}  // namespace myxo
