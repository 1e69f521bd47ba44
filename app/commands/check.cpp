#include "app/cli/progress.hpp"
#include "app/cli/warnings.hpp"
#include "app/commands/commands.hpp"
#include "studio/script/script.hpp"

namespace myxo {
namespace {

void check_command(Device& device, const Scene& scene) {
  if (extension_of(scene.name) == ".cl") {
    throw Error::input({scene.name}, "rules cannot be checked without their scene",
                       "Name the .toml file that uses them.");
  }
  const auto simulation = with_wait_notice([&] { return make_simulation(device, scene); });
  check_take(read_script(*simulation).take, *simulation);
  print_warnings(simulation->warnings());
  fmt::print("{}: no mistakes found\n", scene.name);
}

}  // namespace

CommandAction declare_check(Command& command) {
  command.describe("check", "Compile a model without running it");
  command.add_scene().required();
  return [](SharedOptions& shared) {
    shared.with_device([&](Device& device) { check_command(device, shared.scene); });
  };
}

}  // namespace myxo
