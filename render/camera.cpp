#include "render/camera.hpp"

#include <algorithm>

namespace myxo {

Camera Camera::from(const Parameters& parameters) {
  return {parameters.get<double>("view.zoom"),
          {parameters.get<double>("view.x"), parameters.get<double>("view.y")},
          parameters.get<std::string>("view.fit") == "fill"};
}

void Camera::store(Parameters& parameters) const {
  for (const auto& [name, value] : {std::pair{"view.zoom", zoom}, {"view.x", aim.x}, {"view.y", aim.y}}) {
    const Parameter& parameter = parameters.at(name);
    parameters.set(name, std::clamp(value, parameter.low, parameter.high));
  }
}

View Camera::view(Size world, Size pixels) const {
  const double across = static_cast<double>(world.width) / pixels.width;
  const double down = static_cast<double>(world.height) / pixels.height;
  const double fitted = fills ? std::min(across, down) : std::max(across, down);
  return {pixels, aim * glm::dvec2(world.width, world.height), fitted / zoom};
}

}  // namespace myxo
