#include "render/camera_follower.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "sim/interfaces/statistics.hpp"

namespace myxo {
namespace {

// In this time the camera covers all but 1/e of the way to the blob. It also keeps the blob's pace, so it
// does not fall behind.
constexpr double seconds_to_catch_up = 0.25;
// Following goes on once nothing else has moved the aim for this long.
constexpr double seconds_of_stillness = 0.5;
// The camera has arrived when it is this many cells from the blob.
constexpr double arrival_distance = 0.01;

// 1 along each axis whose edges wrap, and otherwise 0.
glm::dvec2 wrapping_axes(const Parameters& parameters) {
  const auto& edges = parameters.get<std::string>("world.edges");
  return {edges == "wrap" || edges == "wrap-x" ? 1 : 0, edges == "wrap" || edges == "wrap-y" ? 1 : 0};
}

}  // namespace

std::optional<std::string> CameraFollower::field_in(const Parameters& parameters) {
  if (parameters.find(parameter) == nullptr || parameters.choice(parameter) == 0) return std::nullopt;
  return parameters.get<std::string>(parameter);
}

void CameraFollower::stop(Parameters& parameters) {
  if (field_in(parameters)) parameters.set(parameter, parameters.at(parameter).choices.front());
}

Camera CameraFollower::camera_for(Simulation& simulation, double seconds) {
  const Parameters& parameters = simulation.parameters();
  Camera camera = Camera::from(parameters);
  const std::optional<std::string> field = field_in(parameters);
  const std::optional<glm::dvec2> last_given = std::exchange(last_given_, camera.aim);
  seconds_to_wait_ =
      field && last_given && *last_given != camera.aim ? seconds_of_stillness : seconds_to_wait_ - seconds;
  const double steps = static_cast<double>(simulation.steps_done()) - static_cast<double>(step_);
  step_ = simulation.steps_done();
  is_moving_ = field && seconds_to_wait_ > 0;
  if (!field || is_moving_) {
    centre_.reset();
    return camera;
  }

  Statistics& statistics = *simulation.statistics();
  const glm::dvec2 size(simulation.size().width, simulation.size().height);
  std::optional<AgentView> blob = statistics.tracked();
  glm::dvec2 centre = centre_.value_or(camera.aim * size);
  if (blob && blob->is_blob() && blob->breed == *field) {
    if (centre_) centre += blob->velocity * steps;
  } else {
    statistics.track_blob(*field, centre);
    blob = statistics.tracked();
  }
  const glm::dvec2 wraps = wrapping_axes(parameters);
  if (blob) {
    glm::dvec2 lag = centre - blob->place;
    lag -= wraps * size * glm::round(lag / size);
    lag *= last_given ? std::exp(-seconds / seconds_to_catch_up) : 0;
    is_moving_ = glm::length(lag) > arrival_distance;
    centre = is_moving_ ? blob->place + lag : blob->place;
  }
  centre_ = centre - (wraps * size * glm::floor(centre / size));
  camera.aim = *centre_ / size;
  return camera;
}

}  // namespace myxo
