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

  // Cards are at least this wide, before the window's scale.
  explicit Gallery(float card_width = 208, float most_columns = 5);
  Gallery(const Gallery&) = delete;
  Gallery& operator=(const Gallery&) = delete;
  ~Gallery();

  // The preferred width of the gallery, up to `room`.
  float width_within(float room) const;
  // Each `list` keeps its own place when it is scrolled. `otherwise` is shown if there are no entries.
  Choice draw(const std::string& list, const std::vector<GalleryEntry>& entries,
              const std::string& open_scene, ImVec2 size, const char* otherwise);
  // Call this when the thumbnails' files may have changed.
  void forget_thumbnails();

 private:
  struct Thumbnail;

  float columns_within(float room) const;
  bool draw_card(const GalleryEntry& entry, bool is_open, float width);
  ImTextureID thumbnail_of(const GalleryEntry& entry);

  float card_width_;
  float most_columns_;
  std::map<std::string, std::unique_ptr<Thumbnail>> thumbnails_;
};

}  // namespace myxo
