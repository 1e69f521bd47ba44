#include "sim/membranes/look/tile_lists.hpp"

#include <glm/glm.hpp>
#include <numeric>

namespace myxo::membranes {
namespace {

void for_each_tile(glm::vec3 circle, glm::ivec2 tiles, const auto& visit) {
  const glm::vec2 middle = glm::vec2(circle) / float{disc_tile};
  const float reach = circle.z / float{disc_tile};
  const glm::ivec2 low(glm::clamp(middle - reach, glm::vec2(0), glm::vec2(tiles)));
  const glm::ivec2 high(glm::clamp(middle + reach + 1.0F, glm::vec2(0), glm::vec2(tiles)));
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      if (glm::distance(glm::clamp(middle, glm::vec2(x, y), glm::vec2(x + 1, y + 1)), middle) <= reach)
        visit((y * tiles.x) + x);
    }
  }
}

}  // namespace

void TileLists::sort(Device& device, const Frame& frame, const std::vector<glm::vec3>& circles) {
  const glm::ivec2 tiles = (glm::ivec2(frame.width, frame.height) + (disc_tile - 1)) / int{disc_tile};
  std::vector<std::uint32_t> firsts((tiles.x * tiles.y) + 1);
  for (const glm::vec3 circle : circles) for_each_tile(circle, tiles, [&](int tile) { ++firsts[tile]; });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  std::vector<std::uint32_t> indices(firsts.back());
  for (auto index = static_cast<std::uint32_t>(circles.size()); index-- > 0;)
    for_each_tile(circles[index], tiles, [&](int tile) { indices[--firsts[tile]] = index; });
  device.upload(starts, firsts);
  device.upload(listed, indices);
}

}  // namespace myxo::membranes
