#pragma once

#include "render/camera.hpp"

namespace myxo {

class Simulation;

// Keeps a camera on a blob of the field that view.follow names. If no blob of that field is tracked, it takes
// the one nearest to the camera's aim. It stands back while a take or a timeline is moving the aim.
class CameraFollower {
 public:
  static constexpr const char* parameter = "view.follow";

  // The field that is followed, if any.
  static std::optional<std::string> field_in(const Parameters& parameters);
  static void stop(Parameters& parameters);

  // The camera for a frame that comes `seconds` after the last. The first frame begins on the blob.
  Camera camera_for(Simulation& simulation, double seconds);
  // Says that the caller has put this aim into the table, and that following is to go on.
  void expect_aim(glm::dvec2 aim) { last_given_ = aim; }
  // Whether the camera would move even if the world stood still.
  bool is_moving() const { return is_moving_; }

 private:
  std::optional<glm::dvec2> last_given_;  // The aim that the table had for the last frame.
  double seconds_to_wait_ = 0;
  std::optional<glm::dvec2> centre_;  // In cells. Empty while the table's aim holds.
  std::uint64_t step_ = 0;
  bool is_moving_ = false;
};

}  // namespace myxo
