#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace myxo {

// NAME=TEXT from outside the scene's file, as `--set` and `--load` give it.
struct Override {
  std::string name;
  std::string text;
  Place place;

  static Override parse(const std::string& pair, const Place& place);
};

// What to open.
struct Scene {
  std::string name;  // Of a built-in scene, or the path of a .toml file, a pattern or a P system.
  std::vector<Override> settings;
  std::vector<Override> loads;
  std::optional<std::string> pasted;  // A pattern that is in no file. `name` then only says where it is from.
  std::string snapshot;               // The snapshot or screenshot out of which `name` was unpacked.
};

struct SceneSummary {
  std::string name;
  std::string title;
  std::string about;
  std::string kind;  // "Agents", "Life" or "Membranes".
};

std::vector<SceneSummary> built_in_scenes();
// The built-in scene that plain `myxo` opens on this kind of device.
std::string opening_scene(bool on_cpu);

}  // namespace myxo
