#include "app/window/view/camera_controller.hpp"

#include <algorithm>
#include <cmath>

#include "render/camera_follower.hpp"

namespace myxo {
namespace {

constexpr double notches_to_double = 3;
// In this time a zoom covers all but 1/e of the way that is left.
constexpr double easing_seconds = 0.06;
// The wheel and `fit` make a cell at most this many pixels wide.
constexpr double widest_cell = 200;
constexpr double widest_fitted_cell = 40;
// `fit` leaves this fraction of the contents' size free on each side.
constexpr double margin = 0.06;
constexpr double degrees_across_picture = 180;
// As a share of what the picture spans.
constexpr double flight_for_a_key = 0.03;

double seconds_for(const CameraPath& path) {
  return std::min(0.25 + (0.1 * path.length()), 1.5);
}

}  // namespace

void CameraController::pan(glm::dvec2 from, glm::dvec2 to) {
  const Anchor anchor{to, viewport_.to_world(from)};
  Camera camera = Camera::from(scene_.parameters());
  camera.orbit ? move_aim(camera, {(from - to) / viewport_.pixels_per_cell(), 0}) : hold(camera, anchor);
  camera.store(scene_.parameters());
  CameraFollower::stop(scene_.parameters());
  transition_.reset();
  if (zooming_) zooming_->anchor = anchor;
}

void CameraController::orbit(glm::dvec2 travel) {
  Camera camera = Camera::from(scene_.parameters());
  if (!camera.orbit) return;
  const glm::dvec2 degrees = travel * (degrees_across_picture / viewport_.picture().size().y);
  // The turn counts on past 360, so that keyframes can go round several times.
  const double turn = camera.orbit->turn + degrees.x;
  camera.orbit->turn =
      std::abs(turn) < scene_.parameters().at("view.turn").high ? turn : std::fmod(turn, 360);
  camera.orbit->tilt += degrees.y;
  camera.store(scene_.parameters());
  transition_.reset();
}

void CameraController::fly(glm::dvec3 way) {
  if (!viewport_.is_3d()) return;
  transition_.reset();
  flight_ = flight_.value_or(glm::dvec3(0)) +
            (way * (flight_for_a_key * viewport_.picture().size().y / viewport_.pixels_per_cell()));
}

void CameraController::zoom(glm::dvec2 cursor, double notches) {
  const Parameter& range = scene_.parameters().at("view.zoom");
  const double from = zooming_ ? zooming_->zoom : Camera::from(scene_.parameters()).zoom;
  const double closest = std::clamp(std::max({zoom_for(widest_cell), from, 1.0}), range.low, range.high);
  transition_.reset();
  zooming_ = {std::clamp(from * std::exp2(notches / notches_to_double), range.low, closest),
              {cursor, viewport_.to_world(cursor)}};
}

void CameraController::magnify(double factor) {
  zoom((viewport_.picture().low + viewport_.picture().high) / 2.0, notches_to_double * std::log2(factor));
}

void CameraController::fit() {
  scene_.messages().attempt([&] {
    const Camera goal = camera_for(scene_.simulation().contents());
    zooming_.reset();
    transition_ = {CameraPath(framing_of(Camera::from(scene_.parameters())), framing_of(goal)), goal};
  });
}

void CameraController::animate(double seconds) {
  if (!is_animating()) return;
  Camera camera = Camera::from(scene_.parameters());
  const glm::dvec2 aim = camera.aim;
  if (zooming_) advance_zoom(camera, seconds);
  if (flight_) advance_flight(camera, seconds);
  if (transition_) advance_transition(camera, seconds);
  // A blob that is followed stays in the middle.
  if (CameraFollower::field_in(scene_.parameters())) camera.aim = aim;
  camera.store(scene_.parameters());
}

void CameraController::stop() {
  zooming_.reset();
  transition_.reset();
  flight_.reset();
}

Camera CameraController::camera_for(const Region& contents) const {
  Camera camera = Camera::from(scene_.parameters());
  camera.zoom = 1;
  camera.look_at(glm::dvec3(0.5));
  const glm::dvec2 size = contents.high - contents.low;
  if (size == world_size() && contents.low == glm::dvec2(0)) return camera;
  if (!std::isfinite(size.x + size.y) || size.x <= 0 || size.y <= 0) return camera;

  // The margin stops at the edges of the world.
  const Region bounds = scene_.simulation().bounds();
  const glm::dvec2 low = glm::max(contents.low - (margin * size), bounds.low);
  const glm::dvec2 high = glm::min(contents.high + (margin * size), bounds.high);
  const glm::dvec2 room = viewport_.picture().size() / (high - low);
  const Parameter& range = scene_.parameters().at("view.zoom");
  camera.zoom = std::clamp(zoom_for(std::min({room.x, room.y, widest_fitted_cell})), range.low, range.high);
  camera.aim = (low + high) / 2.0 / world_size();
  return camera;
}

Framing CameraController::framing_of(const Camera& camera) const {
  return {camera.aim * world_size(), viewport_.picture().size().x / viewport_.pixels_per_cell(camera)};
}

glm::dvec2 CameraController::world_size() const {
  const Size world = scene_.simulation().size();
  return {world.width, world.height};
}

double CameraController::zoom_for(double pixels_per_cell) const {
  return Camera::from(scene_.parameters()).zoom * pixels_per_cell / viewport_.pixels_per_cell();
}

void CameraController::move_aim(Camera& camera, glm::dvec3 way) const {
  const Perspective frame = viewport_.perspective();
  const glm::dvec3 cells = (frame.right * way.x) + (frame.down * way.y) + (frame.forward * way.z);
  camera.look_at(camera.target() + (cells / glm::dvec3(world_size(), scene_.simulation().size().depth)));
}

void CameraController::advance_flight(Camera& camera, double seconds) {
  const bool arrives = !camera.orbit || glm::length(*flight_) * viewport_.pixels_per_cell() < 0.5;
  const glm::dvec3 way = *flight_ * (arrives ? 1 : 1 - std::exp(-seconds / (2 * easing_seconds)));
  if (camera.orbit) move_aim(camera, way);
  flight_ = arrives ? std::nullopt : std::optional(*flight_ - way);
}

void CameraController::advance_zoom(Camera& camera, double seconds) {
  const double left = std::log(zooming_->zoom / camera.zoom);
  const bool arrives = std::abs(left) < 0.002;
  const double fraction = 1 - std::exp(-seconds / easing_seconds);
  camera.zoom = arrives ? zooming_->zoom : camera.zoom * std::exp(left * fraction);
  if (!camera.orbit) hold(camera, zooming_->anchor);
  if (arrives) zooming_.reset();
}

void CameraController::advance_transition(Camera& camera, double seconds) {
  transition_->seconds += seconds;
  const double fraction = transition_->seconds / seconds_for(transition_->path);
  if (fraction >= 1) {
    camera = transition_->goal;
    transition_.reset();
    return;
  }
  const Framing framing = transition_->path.at(glm::smoothstep(0.0, 1.0, fraction));
  camera.zoom = zoom_for(viewport_.picture().size().x / framing.span);
  camera.look_at(
      {framing.centre / world_size(), std::lerp(camera.target().z, transition_->goal.target().z, fraction)});
}

void CameraController::hold(Camera& camera, const Anchor& anchor) const {
  camera.aim += (anchor.world - viewport_.to_world(anchor.pixel, camera)) / world_size();
}

}  // namespace myxo
