#pragma once

#include "app/window/flight.hpp"
#include "app/window/viewport.hpp"

namespace myxo {

// Moves the camera as the user asks. Positions are pixels of the window.
class Navigator {
 public:
  Navigator(Lab& lab, const Viewport& viewport) : lab_(lab), viewport_(viewport) {}

  void pan(glm::dvec2 from, glm::dvec2 to);
  // These start a glide. Each notch of the wheel multiplies the zoom by the same factor.
  void zoom(glm::dvec2 cursor, double notches);
  // About the middle of the picture.
  void magnify(double factor);
  // Frames what there is to see.
  void fit();

  bool is_gliding() const { return zooming_ || trip_; }
  void glide(double seconds);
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
  struct Trip {
    Flight flight;
    Camera goal;
    double seconds = 0;  // Since it began.
  };

  Camera camera_for(const Region& contents) const;
  Framing framing_of(const Camera& camera) const;
  glm::dvec2 world_size() const;
  double zoom_for(double pixels_per_cell) const;
  void go_on_zooming(Camera& camera, double seconds);
  void go_on_trip(Camera& camera, double seconds);
  void hold(Camera& camera, const Anchor& anchor) const;

  Lab& lab_;
  const Viewport& viewport_;
  // At most one of these is under way.
  std::optional<Zooming> zooming_;
  std::optional<Trip> trip_;
};

}  // namespace myxo
