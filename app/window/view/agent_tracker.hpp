#pragma once

#include "app/window/view/camera_controller.hpp"
#include "render/camera_follower.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

// Marks the agent or the blob that was clicked, and can keep the camera on it. A blob is followed for as long
// as view.follow names its field.
class AgentTracker {
 public:
  AgentTracker(OpenScene& scene, const Playback& playback, const Viewport& viewport,
               CameraController& camera_controller)
      : scene_(scene), playback_(playback), viewport_(viewport), camera_controller_(camera_controller) {}

  const std::optional<AgentView>& agent() const { return agent_; }
  void deselect();

  bool is_following() const { return last_camera_ || CameraFollower::field_in(scene_.parameters()); }
  void toggle_following();

  // Call this between the steps and the painting, so that the camera is never a frame behind.
  void update(double seconds, WakeTimer& wake_timer);
  void draw_ring(float ui_scale) const;

 private:
  void aim(double seconds, WakeTimer& wake_timer);
  void stop_following();
  void aim_at_blob(double seconds, WakeTimer& wake_timer);
  glm::dvec3 fraction_of_world(glm::dvec3 place) const;
  glm::dvec3 position() const { return {agent_->place, agent_->z.value_or(0)}; }

  OpenScene& scene_;
  const Playback& playback_;
  const Viewport& viewport_;
  CameraController& camera_controller_;
  std::optional<AgentView> agent_;
  std::optional<Camera>
      last_camera_;    // The camera as following last set it. Empty while no agent is followed.
  glm::dvec3 lag_{0};  // The offset from the agent to the camera's aim, which decays to zero.
  CameraFollower follower_;
};

}  // namespace myxo
