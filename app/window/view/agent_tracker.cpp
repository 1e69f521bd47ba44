#include "app/window/view/agent_tracker.hpp"

#include <cmath>
#include <utility>

#include "app/window/toolkit/formatting.hpp"

namespace myxo {
namespace {

constexpr double lag_seconds = 0.12;
// Following zooms in until a cell is at least this many pixels wide.
constexpr double least_cell_pixels = 6;
// Following zooms in until a blob spans at least this share of the picture.
constexpr double least_blob_share = 0.16;
constexpr Colour ring_tint{0.49F, 0.9F, 0.81F};

}  // namespace

void AgentTracker::deselect() {
  if (Statistics* statistics = scene_.simulation().statistics()) statistics->stop_tracking();
  agent_.reset();
  stop_following();
}

void AgentTracker::stop_following() {
  last_camera_.reset();
  if (!CameraFollower::field_in(scene_.parameters())) return;
  CameraFollower::stop(scene_.parameters());
  scene_.note_change();
}

void AgentTracker::toggle_following() {
  if (is_following() || !agent_) return stop_following();
  double cell_pixels = least_cell_pixels;
  if (agent_->is_blob()) {
    scene_.parameters().set(CameraFollower::parameter, agent_->breed);
    scene_.note_change();
    const glm::dvec2 picture = viewport_.picture().size();
    cell_pixels = least_blob_share * std::min(picture.x, picture.y) / (2 * agent_->radius);
  } else {
    last_camera_ = Camera::from(scene_.parameters());
    lag_ = last_camera_->target() - fraction_of_world(position());
  }
  if (const double factor = cell_pixels / viewport_.pixels_per_cell(); factor > 1)
    camera_controller_.magnify(factor);
}

void AgentTracker::update(double seconds, WakeTimer& wake_timer) {
  // A rewind passes through steps that are not shown.
  if (playback_.freezes_picture()) return;
  const std::optional<AgentView> before = std::exchange(agent_, std::nullopt);
  if (Statistics* statistics = scene_.simulation().statistics()) {
    const auto find = [&] {
      agent_ = statistics->tracked();
      // A click on an agent ends the following of a blob.
      if (agent_ && !agent_->is_blob() && (!before || before->tag != agent_->tag)) stop_following();
      aim_at_blob(seconds, wake_timer);
    };
    if (!scene_.messages().attempt(find)) deselect();
  }
  if (before && !agent_ && last_camera_ && playback_.is_playing())
    scene_.messages().tell(fmt::format("{} {} is gone.", as_label(before->breed), before->tag.id));
  if (!before || !agent_ || before->tag != agent_->tag) last_camera_.reset();
  if (last_camera_) aim(seconds, wake_timer);
}

void AgentTracker::aim_at_blob(double seconds, WakeTimer& wake_timer) {
  Parameters& parameters = scene_.parameters();
  const bool is_on = CameraFollower::field_in(parameters).has_value();
  const Camera camera = follower_.camera_for(scene_.simulation(), seconds);
  if (!is_on) return;
  camera.store(parameters);
  follower_.expect_aim(Camera::from(parameters).aim);
  if (follower_.is_moving()) wake_timer.wake_at(now());
  if (!agent_ || !agent_->is_blob()) agent_ = scene_.simulation().statistics()->tracked();
}

void AgentTracker::aim(double seconds, WakeTimer& wake_timer) {
  Camera camera = Camera::from(scene_.parameters());
  // Panning ends the following. Zooming does not, though it also moves the aim.
  if (camera.aim != last_camera_->aim && camera.zoom == last_camera_->zoom &&
      !camera_controller_.is_animating())
    return last_camera_.reset();
  lag_ *= std::exp(-seconds / lag_seconds);
  if (glm::length(lag_) < glm::length(fraction_of_world(glm::dvec3(0.2 / viewport_.pixels_per_cell())))) {
    lag_ = glm::dvec3(0);
  } else {
    wake_timer.wake_at(now());
  }
  camera.look_at(fraction_of_world(position()) + lag_);
  camera.store(scene_.parameters());
  last_camera_ = Camera::from(scene_.parameters());
}

glm::dvec3 AgentTracker::fraction_of_world(glm::dvec3 place) const {
  const Size world = scene_.simulation().size();
  return {glm::dvec2(place) / glm::dvec2(world.width, world.height),
          world.is_3d() ? place.z / world.depth : 0};
}

void AgentTracker::draw_ring(float ui_scale) const {
  // A ring would spoil the view of a blob that fills the middle of the picture.
  if (!agent_ || (agent_->is_blob() && is_following())) return;
  const double cells = agent_->is_blob() ? 1.3 * agent_->radius : 1;
  viewport_.presenter().draw_ring(viewport_.pixel_of(position()),
                                  (9 * ui_scale) + (cells * viewport_.pixels_per_cell_at(position())),
                                  2 * ui_scale, ring_tint);
}

}  // namespace myxo
