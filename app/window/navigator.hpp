#pragma once

#include "app/window/viewport.hpp"

namespace myxo {

// Moves the camera as the user asks. Positions are pixels of the window.
class Navigator {
 public:
  Navigator(Lab& lab, const Viewport& viewport) : lab_(lab), viewport_(viewport) {}

  void pan(glm::dvec2 from, glm::dvec2 to);
  // These start a glide. Each notch of the wheel multiplies the zoom by the same factor.
  void zoom(glm::dvec2 cursor, double notches);
  void fit();

  bool is_gliding() const { return glide_.has_value(); }
  void glide(double seconds);
  void stop() { glide_.reset(); }

 private:
  // A point of the world that stays under a pixel.
  struct Anchor {
    glm::dvec2 pixel;
    glm::dvec2 world;
  };
  struct Glide {
    double zoom = 1;
    std::optional<Anchor> anchor;  // Without one, the camera heads for the middle of the world.
  };

  void hold(Camera& camera, const Anchor& anchor) const;

  Lab& lab_;
  const Viewport& viewport_;
  std::optional<Glide> glide_;
};

}  // namespace myxo
