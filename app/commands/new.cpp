#include "app/commands/commands.hpp"
#include "app/live/trust.hpp"
#include "sim/scene/scene_copy.hpp"
#include "sim/scene/scene_source.hpp"

namespace myxo {
namespace {

// An empty `from` stands for the starter model.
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

}  // namespace

CommandAction declare_new(Command& command) {
  const auto name = std::make_shared<std::string>();
  command.describe("new", "Make a model of your own to work on");
  command.add_text("name", *name, "", "It makes NAME.toml and NAME.cl").required();
  command.add_text("--from", command.shared().scene.name, "SCENE",
                   "The scene to copy; by default, a small starter model");
  return [name](const SharedOptions& shared) { new_command(*name, shared.scene.name); };
}

}  // namespace myxo
