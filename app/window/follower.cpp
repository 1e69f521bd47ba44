#include "app/window/follower.hpp"

#include <cmath>
#include <utility>

#include "app/window/wording.hpp"

namespace myxo {
namespace {

constexpr double catching_up_seconds = 0.12;
// Following comes at least this close, in pixels a cell.
constexpr double close_up = 6;
constexpr Colour ring_tint{0.49F, 0.9F, 0.81F};

}  // namespace

void Follower::let_go() {
  if (Statistics* statistics = lab_.simulation().statistics()) statistics->stop_tracking();
  agent_.reset();
  left_at_.reset();
}

void Follower::toggle_following() {
  if (is_following() || !agent_) return left_at_.reset();
  left_at_ = Camera::from(lab_.parameters());
  lag_ = left_at_->aim - share_of_world(agent_->place);
  if (const double factor = close_up / viewport_.pixels_per_cell(); factor > 1) navigator_.magnify(factor);
}

void Follower::look(double seconds, Alarm& alarm) {
  // A rewind passes through steps that are not shown.
  if (lab_.holds_picture()) return;
  const std::optional<AgentView> before = std::exchange(agent_, std::nullopt);
  if (Statistics* statistics = lab_.simulation().statistics()) {
    if (!lab_.messages().attempt([&] { agent_ = statistics->tracked(); })) let_go();
  }
  if (before && !agent_ && is_following() && lab_.is_playing())
    lab_.messages().tell(fmt::format("{} {} is gone.", as_label(before->breed), before->tag.id));
  if (!before || !agent_ || before->tag != agent_->tag) left_at_.reset();
  if (is_following()) aim(seconds, alarm);
}

void Follower::aim(double seconds, Alarm& alarm) {
  Camera camera = Camera::from(lab_.parameters());
  // A zoom moves the aim too, but only a pan takes the camera back.
  if (camera.aim != left_at_->aim && camera.zoom == left_at_->zoom && !navigator_.is_gliding())
    return left_at_.reset();
  lag_ *= std::exp(-seconds / catching_up_seconds);
  if (glm::length(lag_) < glm::length(share_of_world(glm::dvec2(0.2 / viewport_.pixels_per_cell())))) {
    lag_ = {0, 0};
  } else {
    alarm.set(now());
  }
  camera.aim = share_of_world(agent_->place) + lag_;
  camera.store(lab_.parameters());
  left_at_ = Camera::from(lab_.parameters());
}

glm::dvec2 Follower::share_of_world(glm::dvec2 place) const {
  const Size world = lab_.simulation().size();
  return place / glm::dvec2(world.width, world.height);
}

void Follower::draw_ring(float ui_scale) const {
  if (!agent_) return;
  viewport_.presenter().draw_ring(viewport_.to_pixel(agent_->place),
                                  (9 * ui_scale) + viewport_.pixels_per_cell(), 2 * ui_scale, ring_tint);
}

}  // namespace myxo
