#pragma once

#include "app/window/view/camera_path.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

// Moves the camera as the user asks. Positions are pixels of the window.
class CameraController {
 public:
  CameraController(OpenScene& scene, const Viewport& viewport) : scene_(scene), viewport_(viewport) {}

  void pan(glm::dvec2 from, glm::dvec2 to);
  // These two are for three dimensions. `way` is to the right, down and forward, and a length of 1 is one
  // press of a key.
  void orbit(glm::dvec2 travel);
  void fly(glm::dvec3 way);
  // The next three start an animation. Each notch of the wheel multiplies the zoom by the same factor.
  void zoom(glm::dvec2 cursor, double notches);
  // Zooms about the middle of the picture.
  void magnify(double factor);
  // Fits the world's contents to the picture.
  void fit();

  bool is_animating() const { return zooming_ || transition_ || flight_; }
  void animate(double seconds);
  void stop();

 private:
  // A point of the world that stays under a pixel.
  struct Anchor {
    glm::dvec2 pixel;
    glm::dvec2 world;
  };
  struct Zooming {
    double zoom = 1;
    Anchor anchor;
  };
  struct Transition {
    CameraPath path;
    Camera goal;
    double seconds = 0;  // The time since the transition began.
  };

  Camera camera_for(const Region& contents) const;
  Framing framing_of(const Camera& camera) const;
  glm::dvec2 world_size() const;
  double zoom_for(double pixels_per_cell) const;
  // `way` is in cells, to the right, down and forward.
  void move_aim(Camera& camera, glm::dvec3 way) const;
  void advance_flight(Camera& camera, double seconds);
  void advance_zoom(Camera& camera, double seconds);
  void advance_transition(Camera& camera, double seconds);
  void hold(Camera& camera, const Anchor& anchor) const;

  OpenScene& scene_;
  const Viewport& viewport_;
  // At most one of these is under way.
  std::optional<Zooming> zooming_;
  std::optional<Transition> transition_;
  std::optional<glm::dvec3> flight_;  // The way that is still to go.
};

}  // namespace myxo
