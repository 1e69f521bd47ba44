#pragma once

#include "app/window/navigator.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo {

// Marks the agent that was clicked, and can keep the camera on it.
class Follower {
 public:
  Follower(Lab& lab, const Viewport& viewport, Navigator& navigator)
      : lab_(lab), viewport_(viewport), navigator_(navigator) {}

  const std::optional<AgentView>& agent() const { return agent_; }
  void let_go();

  bool is_following() const { return left_at_.has_value(); }
  void toggle_following();

  // Call it between the steps and the painting, so that the camera is never a frame behind.
  void look(double seconds, Alarm& alarm);
  void draw_ring(float ui_scale) const;

 private:
  void aim(double seconds, Alarm& alarm);
  glm::dvec2 share_of_world(glm::dvec2 place) const;

  Lab& lab_;
  const Viewport& viewport_;
  Navigator& navigator_;
  std::optional<AgentView> agent_;
  std::optional<Camera> left_at_;  // Where following last put the camera.
  glm::dvec2 lag_{0, 0};           // From the agent to the camera's aim. It dies away.
};

}  // namespace myxo
