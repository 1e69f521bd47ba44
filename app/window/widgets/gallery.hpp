#pragma once

#include <imgui.h>

#include <map>
#include <memory>

#include "sim/scene/scene.hpp"

namespace myxo {

// The built-in scenes as a grid of pictures. The pictures are made beforehand, by scripts/thumbnails, since
// running a scene takes seconds.
class Gallery {
 public:
  Gallery();
  Gallery(const Gallery&) = delete;
  Gallery& operator=(const Gallery&) = delete;
  ~Gallery();

  // The preferred width of the gallery, up to `room`.
  static float width_within(float room);
  // Lists the scenes of one kind, and returns the one that is clicked.
  const SceneSummary* draw(const std::vector<SceneSummary>& scenes, const std::string& kind,
                           const std::string& open_scene, ImVec2 room);

 private:
  struct Thumbnail;

  bool draw_card(const SceneSummary& scene, bool is_open, float width);
  ImTextureID thumbnail_of(const std::string& scene);

  std::map<std::string, std::unique_ptr<Thumbnail>> thumbnails_;
};

}  // namespace myxo
