#include "app/window/navigator.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace myxo {
namespace {

constexpr double notches_to_double = 3;
// In this time a glide covers all but 1/e of the way that is left.
constexpr double easing_seconds = 0.06;

}  // namespace

void Navigator::pan(glm::dvec2 from, glm::dvec2 to) {
  const Anchor grip{to, viewport_.to_world(from)};
  Camera camera = Camera::from(lab_.parameters());
  hold(camera, grip);
  camera.store(lab_.parameters());
  if (glide_) glide_->anchor = grip;
}

void Navigator::zoom(glm::dvec2 cursor, double notches) {
  const Parameter& range = lab_.parameters().at("view.zoom");
  const double from = glide_ ? glide_->zoom : Camera::from(lab_.parameters()).zoom;
  glide_ = Glide{std::clamp(from * std::exp2(notches / notches_to_double), range.low, range.high),
                 Anchor{cursor, viewport_.to_world(cursor)}};
}

void Navigator::fit() {
  glide_ = Glide{.zoom = 1};
}

void Navigator::glide(double seconds) {
  if (!glide_) return;
  const Glide goal = *glide_;
  const glm::dvec2 middle = Camera().aim;
  Camera camera = Camera::from(lab_.parameters());
  const double zoom_left = std::log(goal.zoom / camera.zoom);
  const double way_left = goal.anchor ? 0 : glm::distance(camera.aim, middle);
  const bool arrives = std::abs(zoom_left) < 0.002 && way_left < 0.001;
  const double share = 1 - std::exp(-seconds / easing_seconds);

  const double zoom_before = camera.zoom;
  camera.zoom = arrives ? goal.zoom : camera.zoom * std::exp(zoom_left * share);
  if (goal.anchor) {
    hold(camera, *goal.anchor);
  } else {
    // Close up, a small share of the world is many screens, so the camera backs away before it travels.
    camera.aim = arrives ? middle : glm::mix(camera.aim, middle, share / std::max(1.0, zoom_before / 2));
  }
  camera.store(lab_.parameters());
  if (arrives) glide_.reset();
}

void Navigator::hold(Camera& camera, const Anchor& anchor) const {
  const Size world = lab_.simulation().size();
  camera.aim +=
      (anchor.world - viewport_.to_world(anchor.pixel, camera)) / glm::dvec2(world.width, world.height);
}

}  // namespace myxo
