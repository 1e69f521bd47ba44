// The commands for writing a model of one's own.

#include "app/commands/commands.hpp"
#include "app/commands/warnings.hpp"
#include "app/live/trust.hpp"
#include "sim/scene/scene_copy.hpp"
#include "sim/scene/scene_source.hpp"
#include "studio/script/script.hpp"

namespace myxo {

void new_command(const std::string& name, const std::string& from) {
  const SceneSource source(Scene{from.empty() ? "starter/moths" : from});
  if (const auto& pattern = source.kind->pattern; pattern && !source.file) {
    throw Error::input(
        {from}, "is a pattern, which holds no model to copy",
        fmt::format(R"(Copy the scene `{}`, and name the pattern in it under [load], as {} = "FILE".)",
                    pattern->plain_scene, pattern->load_name));
  }
  std::vector<SceneText> texts = source.texts();
  if (!source.file) texts.insert(texts.begin(), scene_for_program(from));
  const Path toml = with_toml_extension(name);
  const std::optional<Path> rules = write_copy(texts, toml);

  // A copy of somebody else's rules is no safer than they are.
  if (texts.back().is_rules && is_trusted(texts.back())) trust_as_own(rules.value());
  fmt::print("Made {0}{1}. To run it: myxo {0}\n", toml.string(), rules ? " and " + rules->string() : "");
}

void check_command(Device& device, const Scene& scene) {
  if (extension_of(scene.name) == ".cl") {
    throw Error::input({scene.name}, "rules cannot be checked without their scene",
                       "Name the .toml file that uses them.");
  }
  const auto simulation = make_simulation(device, scene);
  check_take(read_script(*simulation).take, *simulation);
  print_warnings(simulation->warnings());
  fmt::print("{}: no mistakes found\n", scene.name);
}

}  // namespace myxo
