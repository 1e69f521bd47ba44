#pragma once

#include "app/window/panels/file_menus.hpp"
#include "app/window/view/viewport.hpp"
#include "app/window/widgets/gallery.hpp"

namespace myxo {

// The scene's title, which opens the gallery, with the file menus beside it.
class ScenePanel {
 public:
  ScenePanel(OpenScene& scene, SceneLoader& loader, OpenController& opener, const Viewport& viewport,
             FileMenus& file_menus)
      : scene_(scene), loader_(loader), opener_(opener), viewport_(viewport), file_menus_(file_menus) {}

  void draw();

 private:
  static std::vector<std::string> kinds_of(const std::vector<SceneSummary>& scenes);
  void draw_menu(float height);

  OpenScene& scene_;
  SceneLoader& loader_;
  OpenController& opener_;
  const Viewport& viewport_;
  FileMenus& file_menus_;
  Gallery gallery_;
  std::vector<SceneSummary> scenes_ = built_in_scenes();
  std::vector<std::string> kinds_ = kinds_of(scenes_);
  std::size_t kind_ = 0;  // The kind that the menu lists.
};

}  // namespace myxo
