#include "app/window/navigator.hpp"

#include <algorithm>
#include <cmath>

namespace myxo {
namespace {

constexpr double notches_to_double = 3;
// In this time a zoom covers all but 1/e of the way that is left.
constexpr double easing_seconds = 0.06;
// The widest that the wheel, and fitting, make a cell, in pixels.
constexpr double widest_cell = 200;
constexpr double widest_fitted_cell = 40;
// On each side of what is fitted, as a share of its size.
constexpr double margin = 0.06;

double seconds_for(const Flight& flight) {
  return std::min(0.25 + (0.1 * flight.length()), 1.5);
}

}  // namespace

void Navigator::pan(glm::dvec2 from, glm::dvec2 to) {
  const Anchor grip{to, viewport_.to_world(from)};
  Camera camera = Camera::from(lab_.parameters());
  hold(camera, grip);
  camera.store(lab_.parameters());
  trip_.reset();
  if (zooming_) zooming_->anchor = grip;
}

void Navigator::zoom(glm::dvec2 cursor, double notches) {
  const Parameter& range = lab_.parameters().at("view.zoom");
  const double from = zooming_ ? zooming_->zoom : Camera::from(lab_.parameters()).zoom;
  const double closest = std::clamp(std::max({zoom_for(widest_cell), from, 1.0}), range.low, range.high);
  trip_.reset();
  zooming_ = {std::clamp(from * std::exp2(notches / notches_to_double), range.low, closest),
              {cursor, viewport_.to_world(cursor)}};
}

void Navigator::magnify(double factor) {
  zoom((viewport_.picture().low + viewport_.picture().high) / 2.0, notches_to_double * std::log2(factor));
}

void Navigator::fit() {
  lab_.messages().attempt([&] {
    const Camera goal = camera_for(lab_.simulation().contents());
    zooming_.reset();
    trip_ = {Flight(framing_of(Camera::from(lab_.parameters())), framing_of(goal)), goal};
  });
}

void Navigator::glide(double seconds) {
  if (!is_gliding()) return;
  Camera camera = Camera::from(lab_.parameters());
  if (zooming_) go_on_zooming(camera, seconds);
  if (trip_) go_on_trip(camera, seconds);
  camera.store(lab_.parameters());
}

void Navigator::stop() {
  zooming_.reset();
  trip_.reset();
}

Camera Navigator::camera_for(const Region& contents) const {
  Camera camera{.fills = Camera::from(lab_.parameters()).fills};
  const glm::dvec2 size = contents.high - contents.low;
  if (size == world_size() && contents.low == glm::dvec2(0)) return camera;
  if (!std::isfinite(size.x + size.y) || size.x <= 0 || size.y <= 0) return camera;

  // Beyond the ground there is nothing to leave room for.
  const Region bounds = lab_.simulation().bounds();
  const glm::dvec2 low = glm::max(contents.low - (margin * size), bounds.low);
  const glm::dvec2 high = glm::min(contents.high + (margin * size), bounds.high);
  const glm::dvec2 room = viewport_.picture().size() / (high - low);
  const Parameter& range = lab_.parameters().at("view.zoom");
  camera.zoom = std::clamp(zoom_for(std::min({room.x, room.y, widest_fitted_cell})), range.low, range.high);
  camera.aim = (low + high) / 2.0 / world_size();
  return camera;
}

Framing Navigator::framing_of(const Camera& camera) const {
  return {camera.aim * world_size(), viewport_.picture().size().x / viewport_.pixels_per_cell(camera)};
}

glm::dvec2 Navigator::world_size() const {
  const Size world = lab_.simulation().size();
  return {world.width, world.height};
}

double Navigator::zoom_for(double pixels_per_cell) const {
  return Camera::from(lab_.parameters()).zoom * pixels_per_cell / viewport_.pixels_per_cell();
}

void Navigator::go_on_zooming(Camera& camera, double seconds) {
  const double left = std::log(zooming_->zoom / camera.zoom);
  const bool arrives = std::abs(left) < 0.002;
  const double share = 1 - std::exp(-seconds / easing_seconds);
  camera.zoom = arrives ? zooming_->zoom : camera.zoom * std::exp(left * share);
  hold(camera, zooming_->anchor);
  if (arrives) zooming_.reset();
}

void Navigator::go_on_trip(Camera& camera, double seconds) {
  trip_->seconds += seconds;
  const double share = trip_->seconds / seconds_for(trip_->flight);
  if (share >= 1) {
    camera = trip_->goal;
    trip_.reset();
    return;
  }
  const Framing framing = trip_->flight.at(glm::smoothstep(0.0, 1.0, share));
  camera.zoom = zoom_for(viewport_.picture().size().x / framing.span);
  camera.aim = framing.centre / world_size();
}

void Navigator::hold(Camera& camera, const Anchor& anchor) const {
  camera.aim += (anchor.world - viewport_.to_world(anchor.pixel, camera)) / world_size();
}

}  // namespace myxo
