#pragma once

#include <imgui.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "app/window/widgets/gallery_entry.hpp"

namespace myxo {

// Scenes or creatures as a grid of pictures, under the headings of their groups.
class Gallery {
 public:
  struct Choice {
    const GalleryEntry* opened = nullptr;
    const GalleryEntry* removed = nullptr;  // Only an entry with a thumbnail of its own can be.
  };

  struct Grid {
    float card_width;  // The least, before the window's scale.
    float most_columns;
  };
  static constexpr Grid scene_grid{208, 5};

  explicit Gallery(Grid grid = scene_grid);
  Gallery(const Gallery&) = delete;
  Gallery& operator=(const Gallery&) = delete;
  ~Gallery();

  // The preferred width of a gallery of scenes, up to `room`.
  static float width_within(float room);
  // Each `list` keeps its own place when it is scrolled. `otherwise` is shown if there are no entries.
  Choice draw(const std::string& list, const std::vector<GalleryEntry>& entries,
              const std::string& open_scene, ImVec2 size, const char* otherwise);
  // Call this when the thumbnails' files may have changed.
  void forget_thumbnails();

 private:
  struct Thumbnail;

  bool draw_card(const GalleryEntry& entry, bool is_open, float width);
  ImTextureID thumbnail_of(const GalleryEntry& entry);

  Grid grid_;
  std::map<std::string, std::unique_ptr<Thumbnail>> thumbnails_;
};

}  // namespace myxo
