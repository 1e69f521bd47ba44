#include "sim/agents/engine/walking_distances.hpp"

#include <glm/geometric.hpp>
#include <queue>
#include "sim/agents/language/kernel_types.h"

namespace myxo::agents {
namespace {

// Says where a step leads from each patch, by the `closed` bits of grid.cl.
class Steps {
 public:
  Steps(const Planes& planes, std::span<const std::uint8_t> closed)
      : size_(planes.size()), pitch_(planes.grid().pitch), closed_(closed) {}

  // Calls `visit` with each patch that can be reached in one step, and the length of that step.
  void for_each_from(std::uint32_t patch, const auto& visit) const {
    const glm::ivec3 from(patch % size_.width, patch / size_.width % size_.height,
                          patch / size_.width / size_.height);
    for (int k = 0; k < (size_.is_3d() ? 27 : 8); ++k) {
      const glm::ivec3 offset = size_.is_3d() ? glm::ivec3(k % 3, k / 3 % 3, k / 9) - 1
                                              : glm::ivec3(across.at(k), across.at((k + 2) % 8), 0);
      if (size_.is_3d() ? !passes_faces(from, offset) : is_closed(from, k)) continue;
      const glm::ivec3 to = moved(from, offset);
      visit(static_cast<std::uint32_t>((std::int64_t{(to.z * size_.height) + to.y} * size_.width) + to.x),
            glm::length(glm::dvec3(offset)));
    }
  }

 private:
  // Neighbour k of a flat world lies 45k degrees anticlockwise from east.
  static constexpr std::array across{1, 1, 0, -1, -1, -1, 0, 1};

  glm::ivec3 moved(glm::ivec3 cell, glm::ivec3 offset) const {
    const glm::ivec3 sides(size_.width, size_.height, size_.slices());
    return (cell + offset + sides) % sides;
  }

  bool is_closed(glm::ivec3 cell, int bit) const {
    return (closed_[(static_cast<std::size_t>((cell.z * size_.height) + cell.y) * pitch_) + cell.x] >> bit &
            1) != 0;
  }

  bool passes_faces(glm::ivec3 from, glm::ivec3 offset) const {
    for (int axis = 0; axis < 3; ++axis) {
      glm::ivec3 first(0);
      first[axis] = offset[axis];
      if (offset[axis] != 0 && !is_closed(from, (2 * axis) + (offset[axis] < 0 ? 1 : 0)) &&
          passes_faces(moved(from, first), offset - first))
        return true;
    }
    return offset == glm::ivec3(0);
  }

  Size size_;
  int pitch_;
  std::span<const std::uint8_t> closed_;
};

std::vector<float> shortest_walks(std::span<const std::uint32_t> goals, const Steps& steps) {
  using Reached = std::pair<double, std::uint32_t>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  std::vector<double> best(goals.size(), -1);
  const auto reach = [&](std::uint32_t patch, double distance) {
    if (best[patch] >= 0 && best[patch] <= distance) return;
    best[patch] = distance;
    frontier.emplace(distance, patch);
  };
  for (std::uint32_t patch = 0; patch < goals.size(); ++patch) {
    if (goals[patch] != LEFT_OUT) reach(patch, 0);
  }
  while (!frontier.empty()) {
    const Reached nearest = frontier.top();
    frontier.pop();
    if (nearest.first > best[nearest.second]) continue;
    steps.for_each_from(nearest.second,
                        [&](std::uint32_t next, double length) { reach(next, nearest.first + length); });
  }
  return {best.begin(), best.end()};
}

}  // namespace

void WalkingDistances::update(Device& device, const Planes& planes, const Buffer& goals, Buffer& distances) {
  auto present_goals = goals.read<std::uint32_t>(planes.size().cells());
  auto present_closed = planes.closed.read<std::uint8_t>(planes.cells());
  if (present_goals == goals_ && present_closed == closed_) return;
  device.upload(distances, shortest_walks(present_goals, Steps(planes, present_closed)));
  goals_ = std::move(present_goals);
  closed_ = std::move(present_closed);
}

}  // namespace myxo::agents
