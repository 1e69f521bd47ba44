#include "sim/agents/engine/walking_distances.hpp"

#include <numbers>
#include <queue>
#include "sim/agents/language/kernel_types.h"

namespace myxo::agents {
namespace {

std::vector<float> shortest_walks(const Grid& grid, std::span<const std::uint32_t> goals,
                                  std::span<const std::uint8_t> closed) {
  // Neighbour k lies 45k degrees anticlockwise from east.
  constexpr std::array across{1, 1, 0, -1, -1, -1, 0, 1};
  constexpr std::array down{0, -1, -1, -1, 0, 1, 1, 1};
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
    const auto [distance, patch] = frontier.top();
    frontier.pop();
    if (distance > best[patch]) continue;
    const int x = static_cast<int>(patch % grid.width);
    const int y = static_cast<int>(patch / grid.width);
    for (std::size_t k = 0; k < across.size(); ++k) {
      if ((closed[(static_cast<std::size_t>(y) * grid.pitch) + x] >> k & 1) != 0) continue;
      const auto row = static_cast<std::uint32_t>((y + down.at(k) + grid.height) % grid.height);
      reach((row * grid.width) + ((x + across.at(k) + grid.width) % grid.width),
            distance + (k % 2 == 0 ? 1 : std::numbers::sqrt2));
    }
  }
  return {best.begin(), best.end()};
}

}  // namespace

void WalkingDistances::update(Device& device, const Planes& planes, const Buffer& goals, Buffer& distances) {
  const Grid& grid = planes.grid();
  auto present_goals = goals.read<std::uint32_t>(static_cast<std::size_t>(grid.width) * grid.height);
  auto present_closed = planes.closed.read<std::uint8_t>(planes.cells());
  if (present_goals == goals_ && present_closed == closed_) return;
  device.reserve(distances, sizeof(float) * present_goals.size());
  distances.write(shortest_walks(grid, present_goals, present_closed));
  goals_ = std::move(present_goals);
  closed_ = std::move(present_closed);
}

}  // namespace myxo::agents
