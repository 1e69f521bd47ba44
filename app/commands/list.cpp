#include "app/commands/list.hpp"

#include "app/cli/json.hpp"
#include "app/commands/commands.hpp"
#include "base/text.hpp"
#include "sim/parameters/picture_parameters.hpp"
#include "studio/opening.hpp"

namespace myxo {
namespace {

std::string allowed_values(const Parameter& parameter) {
  if (!parameter.choices.empty()) return join(parameter.choices, ", ");
  const std::string range = fmt::format("{:.10g} to {:.10g}", parameter.low, parameter.high);
  if (std::holds_alternative<Picture>(parameter.value)) return "a picture file";
  if (const auto* numbers = std::get_if<Numbers>(&parameter.value)) {
    if (numbers->shape == Numbers::Shape::quat) return "a quaternion: x, y, z, w";
    return fmt::format("{} numbers{}", numbers->parts.size(), parameter.has_range() ? ", each " + range : "");
  }
  const bool is_number =
      !std::holds_alternative<bool>(parameter.value) && !std::holds_alternative<Colour>(parameter.value);
  return is_number && parameter.has_range() ? range : "";
}

const char* type_name(const Parameter& parameter) {
  constexpr std::array names{"bool", "int", "float", "text", "colour", "size", "numbers", "picture"};
  static_assert(names.size() == std::variant_size_v<Value>);
  return parameter.choices.empty() ? names.at(parameter.value.index()) : "choice";
}

const char* effect_name(Effect effect) {
  if (effect == Effect::restart) return "restart";
  return effect == Effect::view ? "view" : "live";
}

void list_scenes(bool json) {
  Json scenes = Json::array();
  for (const SceneSummary& scene : built_in_scenes()) {
    scenes.push_back({{"name", scene.name}, {"title", scene.title}, {"about", scene.about}});
    if (!json) fmt::print("{:22} {}\n", scene.name, scene.title);
  }
  if (json) print_json({{"scenes", scenes}});
}

}  // namespace

void list_parameters(Device& device, const Scene& scene, bool json) {
  const auto simulation = open_simulation(device, scene);
  Json parameters = Json::array();
  for (const Parameter& parameter : simulation->parameters().all()) {
    if (is_unused_picture_parameter(parameter, simulation->parameters())) continue;
    const std::string value = to_text(parameter.value);
    const std::string allowed = allowed_values(parameter);
    parameters.push_back({{"name", parameter.name},
                          {"value", value},
                          {"allowed", allowed},
                          {"type", type_name(parameter)},
                          {"effect", effect_name(parameter.effect)},
                          {"unit", parameter.unit},
                          {"help", parameter.help}});
    if (json) continue;
    fmt::print("{} = {}{}\n    {}\n", parameter.name, value, allowed.empty() ? "" : "  (" + allowed + ")",
               parameter.help);
  }
  const std::vector<std::string>& main = simulation->parameters().main();
  Json listed{{"parameters", parameters}, {"main", main}};
  if (!json && !main.empty()) fmt::print("\nMain parameters: {}\n", join(main, ", "));
  if (const Clipboard* clipboard = simulation->clipboard()) {
    for (const CatalogueEntry* entry : clipboard->catalogue()) {
      if (!json)
        fmt::print("{}{:12} {}\n", listed.contains("creatures") ? "" : "\nCreatures:\n", entry->id,
                   entry->name);
      listed["creatures"].push_back({{"code", entry->id}, {"name", entry->name}});
    }
  }
  if (json) print_json(listed);
}

CommandAction declare_list(Command& command) {
  command.describe("list", "List the scenes, or one scene's parameters");
  command.add_scene();
  command.add_json();
  return [](SharedOptions& shared) {
    if (shared.scene.name.empty()) return list_scenes(shared.json);
    shared.with_device([&](Device& device) { list_parameters(device, shared.scene, shared.json); });
  };
}

}  // namespace myxo
