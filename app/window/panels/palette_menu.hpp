#pragma once

#include <vector>

#include "app/window/explore/palettes.hpp"

namespace myxo {

// A row of the sidebar that sets all the view's colours at once.
class PaletteMenu {
 public:
  PaletteMenu(OpenScene& scene, RunEditor& editor) : scene_(scene), editor_(editor) {}

  void draw();

 private:
  OpenScene& scene_;
  RunEditor& editor_;
  std::vector<Palette> palettes_ = Palette::built_in();
};

}  // namespace myxo
