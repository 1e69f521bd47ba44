#include "render/caption.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "base/text.hpp"
#include "render/film_font.hpp"

namespace myxo {
namespace {

constexpr float plate_opacity = 0.6F;

int whole_advance(const FilmFont& font, char letter) {
  return static_cast<int>(std::lround(font.advance(letter)));
}

// Every digit gets the width of a zero, so that a number does not jitter as it counts.
int width_in_caption(const FilmFont& font, char letter) {
  return whole_advance(font, letter >= '0' && letter <= '9' ? '0' : letter);
}

// How much of a pixel lies inside a bar with round ends.
float coverage_of_plate(glm::vec2 pixel, glm::vec2 low, glm::vec2 high) {
  const float radius = (high.y - low.y) / 2;
  const glm::vec2 nearest(std::max(low.x + radius, std::min(pixel.x, high.x - radius)), low.y + radius);
  return std::clamp(radius + 0.5F - glm::distance(pixel, nearest), 0.0F, 1.0F);
}

// The bar that the text stands on, in pixels.
struct Plate {
  int text_height = 0;
  int padding = 0;  // To the left and the right of the text.
  glm::ivec2 low{0, 0};
  glm::ivec2 high{0, 0};
};

Plate plate_for(std::string_view text, Size size) {
  const int height = std::max(12, std::min(size.width, size.height) / 30);
  const FilmFont font(static_cast<float>(height));
  int width = 0;
  for (const char letter : text) width += width_in_caption(font, letter);
  const int padding = height * 2 / 3;
  const int bottom = size.height - height;
  return {height, padding, {height, bottom - (height * 8 / 5)}, {height + width + (2 * padding), bottom}};
}

}  // namespace

std::string step_caption(const Simulation& simulation) {
  return fmt::format("{} {}", simulation.step_name(), grouped(simulation.steps_done()));
}

bool caption_fits(std::string_view text, Size size) {
  const Plate plate = plate_for(text, size);
  return plate.low.y >= 0 && plate.high.x - plate.padding <= size.width;
}

void draw_caption(std::string_view text, Size size, std::span<std::byte> pixels) {
  const auto blend = [&](glm::ivec2 at, float level, float share) {
    if (at.x < 0 || at.y < 0 || at.x >= size.width || at.y >= size.height) return;
    for (std::byte& channel : pixels.subspan(4 * ((static_cast<std::size_t>(at.y) * size.width) + at.x), 3))
      channel = static_cast<std::byte>(std::lround(std::lerp(static_cast<float>(channel), level, share)));
  };
  const auto [height, padding, low, high] = plate_for(text, size);
  const FilmFont font(static_cast<float>(height));
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x)
      blend({x, y}, 0, plate_opacity * coverage_of_plate(glm::vec2(x, y) + 0.5F, low, high));
  }
  glm::ivec2 pen(low.x + padding, high.y - (height / 2));
  for (const char letter : text) {
    const int indent = (width_in_caption(font, letter) - whole_advance(font, letter)) / 2;
    font.draw(letter, pen + glm::ivec2(indent, 0),
              [&](glm::ivec2 at, float coverage) { blend(at, 255, coverage); });
    pen.x += width_in_caption(font, letter);
  }
}

}  // namespace myxo
