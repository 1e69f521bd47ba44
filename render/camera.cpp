#include "render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

namespace myxo {
namespace {

// At zoom 1, the ball round the world just fits the frame, from whichever side it is seen.
View view_in_3d(const Camera& camera, const Camera::Orbit& orbit, Size world, Size pixels) {
  const glm::dvec3 sides(world.width, world.height, world.depth);
  const double half_angle = glm::radians(orbit.lens) / 2;
  const double distance =
      glm::length(sides) / (2 * std::sin(half_angle) * camera.zoom * (camera.fills ? 1.6 : 1));
  const double turn = glm::radians(orbit.turn);
  const double tilt = glm::radians(orbit.tilt);
  const glm::dvec3 forward(std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt));
  const glm::dvec3 right(std::cos(turn), 0, -std::sin(turn));
  const glm::dvec3 target = camera.target() * sides;
  return {pixels, target, 2 * distance * std::tan(half_angle) / std::min(pixels.width, pixels.height),
          Perspective{target - (forward * distance), right, glm::cross(forward, right), forward, distance}};
}

}  // namespace

Camera Camera::from(const Parameters& parameters) {
  const auto get = [&](const char* name) { return parameters.get<double>(name); };
  Camera camera{
      get("view.zoom"), {get("view.x"), get("view.y")}, parameters.get<std::string>("view.fit") == "fill"};
  if (parameters.find("view.z") != nullptr)
    camera.orbit = {get("view.z"), get("view.turn"), get("view.tilt"), get("view.lens")};
  return camera;
}

void Camera::store(Parameters& parameters) const {
  std::vector<std::pair<const char*, double>> values{
      {"view.zoom", zoom}, {"view.x", aim.x}, {"view.y", aim.y}};
  if (orbit)
    values.insert(values.end(),
                  {{"view.z", orbit->z}, {"view.turn", orbit->turn}, {"view.tilt", orbit->tilt}});
  for (const auto& [name, value] : values) {
    const Parameter& parameter = parameters.at(name);
    parameters.set(name, std::clamp(value, parameter.low, parameter.high));
  }
}

void Camera::look_at(glm::dvec3 shares) {
  aim = shares;
  if (orbit) orbit->z = shares.z;
}

View Camera::view(Size world, Size pixels) const {
  if (orbit) return view_in_3d(*this, *orbit, world, pixels);
  const double across = static_cast<double>(world.width) / pixels.width;
  const double down = static_cast<double>(world.height) / pixels.height;
  const double fitted = fills ? std::min(across, down) : std::max(across, down);
  return {pixels, aim * glm::dvec2(world.width, world.height), fitted / zoom};
}

}  // namespace myxo
