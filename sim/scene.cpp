#include "sim/scene.hpp"

#include "sim/scene_file.hpp"

namespace myxo {

std::vector<SceneSummary> built_in_scenes() {
  std::vector<SceneSummary> scenes;
  for (const std::string& name : built_in_scene_names()) {
    SceneFile file(name);
    scenes.push_back({name, file.take_text("title"), file.take_text("about"), kind_of(file)});
  }
  return scenes;
}

std::string opening_scene(bool on_cpu) {
  return SceneFile("lists/opening").take_text(on_cpu ? "cpu" : "gpu");
}

}  // namespace myxo
