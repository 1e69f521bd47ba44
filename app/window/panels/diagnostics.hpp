#pragma once

#include "app/window/toolkit/gui.hpp"
#include "app/window/view/viewport.hpp"
#include "app/window/widgets/card_layout.hpp"

namespace myxo {

// Describes the window for a bug report: the versions, the device, the scene and any errors on show.
class Diagnostics {
 public:
  // Returns the names of the features that are in use, such as "playing" or "editor".
  using FeatureList = std::function<std::vector<std::string>()>;

  Diagnostics(const Device& device, const NativeWindow& window, const Gui& gui, OpenScene& scene,
              Viewport& viewport, const CardLayout& cards, FeatureList features_in_use)
      : device_(device),
        window_(window),
        gui_(gui),
        scene_(scene),
        viewport_(viewport),
        cards_(cards),
        features_in_use_(std::move(features_in_use)) {}

  // Puts the description on the clipboard.
  void copy();

 private:
  std::string text();

  const Device& device_;
  const NativeWindow& window_;
  const Gui& gui_;
  OpenScene& scene_;
  Viewport& viewport_;
  const CardLayout& cards_;
  FeatureList features_in_use_;
};

}  // namespace myxo
