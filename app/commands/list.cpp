#include "app/commands/commands.hpp"
#include "app/commands/devices.hpp"
#include "app/commands/json.hpp"
#include "base/text.hpp"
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

}  // namespace

void list_scenes(bool json) {
  Json scenes = Json::array();
  for (const SceneSummary& scene : built_in_scenes()) {
    scenes.push_back({{"name", scene.name}, {"title", scene.title}, {"about", scene.about}});
    if (!json) fmt::print("{:22} {}\n", scene.name, scene.title);
  }
  if (json) print_json({{"scenes", scenes}});
}

void list_parameters(Device& device, const Scene& scene, bool json) {
  const auto simulation = open_simulation(device, scene);
  Json parameters = Json::array();
  for (const Parameter& parameter : simulation->parameters().all()) {
    const std::string value = to_text(parameter.value);
    const std::string allowed = allowed_values(parameter);
    parameters.push_back({{"name", parameter.name},
                          {"value", value},
                          {"allowed", allowed},
                          {"unit", parameter.unit},
                          {"help", parameter.help}});
    if (json) continue;
    fmt::print("{} = {}{}\n    {}\n", parameter.name, value, allowed.empty() ? "" : "  (" + allowed + ")",
               parameter.help);
  }
  const std::vector<std::string>& main = simulation->parameters().main();
  if (json) return print_json({{"parameters", parameters}, {"main", main}});
  if (!main.empty()) fmt::print("\nMain parameters: {}\n", join(main, ", "));
}

void list_devices(bool json) {
  Discovery found = find_devices();
  for (std::string& note : missing_drivers("/sys/class/drm", found.devices))
    found.notes.push_back(std::move(note));
  if (found.devices.empty())
    found.notes.emplace_back("There is no device. Install pocl-opencl-icd to use the CPU.");

  Json devices = Json::array();
  for (const FoundDevice& device : found.devices) {
    const DeviceInfo& info = device.info;
    const char* kind = info.is_cpu ? "cpu" : "gpu";
    if (!json)
      fmt::print("{}  {:6}  {}  {}, {}\n", devices.size(), info.backend, kind, info.name,
                 format_bytes(info.memory));
    devices.push_back({{"index", devices.size()},
                       {"backend", info.backend},
                       {"kind", kind},
                       {"name", info.name},
                       {"memory", info.memory}});
  }
  if (json) {
    print_json({{"devices", devices}, {"notes", found.notes}});
  } else {
    for (const std::string& note : found.notes) fmt::print("{}\n", note);
  }
}

}  // namespace myxo
