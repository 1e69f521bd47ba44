#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>

#include "sim/parameters/parameters.hpp"
#include "studio/script/title.hpp"

namespace myxo {

// A title as it looks in a frame: its words, in a soft shadow that lets them be read over any world.
struct TitlePicture {
  TitlePicture(const Title& title, Size frame);

  glm::ivec2 corner{0, 0};  // The picture lies wholly inside the frame.
  glm::ivec2 size{0, 0};
  std::vector<glm::vec<4, std::uint8_t>> pixels;  // Red, green, blue and opacity, top row first.
};

// Draws titles over finished frames of one size. It keeps each picture for as long as its title is shown.
class TitlePainter {
 public:
  explicit TitlePainter(Size frame) : frame_(frame) {}

  void draw(const std::vector<ShownTitle>& titles, std::span<std::byte> pixels);

 private:
  Size frame_;
  std::vector<std::pair<Title, TitlePicture>> pictures_;
};

}  // namespace myxo
