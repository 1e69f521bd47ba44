#pragma once

#include "app/window/explore/presets.hpp"
#include "app/window/panels/file_menus.hpp"
#include "app/window/view/viewport.hpp"
#include "app/window/widgets/gallery.hpp"

namespace myxo {

// The scene's title, which opens the gallery, with the file menus beside it.
class ScenePanel {
 public:
  ScenePanel(OpenScene& scene, SceneLoader& loader, OpenController& opener, const Viewport& viewport,
             FileMenus& file_menus, Visibility& visible)
      : scene_(scene),
        loader_(loader),
        opener_(opener),
        viewport_(viewport),
        file_menus_(file_menus),
        visible_(visible) {}

  void draw();

 private:
  void read_entries();
  void draw_menu(float height);
  // These return whether the menu has done its job.
  bool draw_gallery(ImVec2 size);
  bool draw_buttons(float width);

  OpenScene& scene_;
  SceneLoader& loader_;
  OpenController& opener_;
  const Viewport& viewport_;
  FileMenus& file_menus_;
  Visibility& visible_;
  Gallery gallery_;
  std::vector<GalleryEntry> built_in_;
  std::vector<GalleryEntry> entries_;  // The presets, and then the built-in scenes.
  std::vector<std::string> tabs_;
  std::size_t tab_ = 0;
  std::string query_;
};

}  // namespace myxo
