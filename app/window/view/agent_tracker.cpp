#include "app/window/view/agent_tracker.hpp"

#include <cmath>
#include <utility>

#include "app/window/toolkit/formatting.hpp"

namespace myxo {
namespace {

constexpr double lag_seconds = 0.12;
// Following zooms in until a cell is at least this many pixels wide.
constexpr double least_cell_pixels = 6;
constexpr Colour ring_tint{0.49F, 0.9F, 0.81F};

}  // namespace

void AgentTracker::deselect() {
  if (Statistics* statistics = scene_.simulation().statistics()) statistics->stop_tracking();
  agent_.reset();
  last_camera_.reset();
}

void AgentTracker::toggle_following() {
  if (is_following() || !agent_) return last_camera_.reset();
  last_camera_ = Camera::from(scene_.parameters());
  lag_ = last_camera_->aim - fraction_of_world(agent_->place);
  if (const double factor = least_cell_pixels / viewport_.pixels_per_cell(); factor > 1)
    camera_controller_.magnify(factor);
}

void AgentTracker::update(double seconds, WakeTimer& wake_timer) {
  // A rewind passes through steps that are not shown.
  if (playback_.freezes_picture()) return;
  const std::optional<AgentView> before = std::exchange(agent_, std::nullopt);
  if (Statistics* statistics = scene_.simulation().statistics()) {
    if (!scene_.messages().attempt([&] { agent_ = statistics->tracked(); })) deselect();
  }
  if (before && !agent_ && is_following() && playback_.is_playing())
    scene_.messages().tell(fmt::format("{} {} is gone.", as_label(before->breed), before->tag.id));
  if (!before || !agent_ || before->tag != agent_->tag) last_camera_.reset();
  if (is_following()) aim(seconds, wake_timer);
}

void AgentTracker::aim(double seconds, WakeTimer& wake_timer) {
  Camera camera = Camera::from(scene_.parameters());
  // Panning ends the following. Zooming does not, though it also moves the aim.
  if (camera.aim != last_camera_->aim && camera.zoom == last_camera_->zoom &&
      !camera_controller_.is_animating())
    return last_camera_.reset();
  lag_ *= std::exp(-seconds / lag_seconds);
  if (glm::length(lag_) < glm::length(fraction_of_world(glm::dvec2(0.2 / viewport_.pixels_per_cell())))) {
    lag_ = {0, 0};
  } else {
    wake_timer.wake_at(now());
  }
  camera.aim = fraction_of_world(agent_->place) + lag_;
  camera.store(scene_.parameters());
  last_camera_ = Camera::from(scene_.parameters());
}

glm::dvec2 AgentTracker::fraction_of_world(glm::dvec2 place) const {
  const Size world = scene_.simulation().size();
  return place / glm::dvec2(world.width, world.height);
}

void AgentTracker::draw_ring(float ui_scale) const {
  if (!agent_) return;
  viewport_.presenter().draw_ring(viewport_.to_pixel(agent_->place),
                                  (9 * ui_scale) + viewport_.pixels_per_cell(), 2 * ui_scale, ring_tint);
}

}  // namespace myxo
