#include "sim/agents/formats/life_3d_scene.hpp"

#include <fmt/core.h>

#include "sim/files/rle3.hpp"
#include "sim/scene/toml_entries.hpp"

namespace myxo::agents {
namespace {

std::string scene_for_rle3(const Path& file) {
  const Rle3Pattern pattern = Rle3Pattern::read(file);
  return fmt::format(
      "extends = \"life-3d\"\n\n[world]\nsize = [{0}, {0}, {0}]\nedges = \"wrap\"\n\n"
      "[params]\nrule = {1}\nstart = \"empty\"\nrenewal = false\n\n[load]\ncells = {2}\n",
      pattern.side, toml_string(pattern.rule), toml_string(file));
}

}  // namespace

SceneFormat rle3_format() {
  return {".rle3", scene_for_rle3};
}

}  // namespace myxo::agents
