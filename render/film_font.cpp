#include "render/film_font.hpp"

#include <glm/common.hpp>
#include <vector>

#include "base/embedded.hpp"

namespace myxo {

FilmFont::FilmFont(float height) {
  stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(embedded("fonts/bold").data()), 0);
  scale_ = stbtt_ScaleForPixelHeight(&font_, height);
}

bool FilmFont::has(char32_t letter) const {
  return stbtt_FindGlyphIndex(&font_, static_cast<int>(letter)) != 0;
}

float FilmFont::advance(char32_t letter, char32_t next) const {
  int width = 0;
  stbtt_GetCodepointHMetrics(&font_, static_cast<int>(letter), &width, nullptr);
  if (next != 0)
    width += stbtt_GetCodepointKernAdvance(&font_, static_cast<int>(letter), static_cast<int>(next));
  return static_cast<float>(width) * scale_;
}

void FilmFont::draw(char32_t letter, glm::vec2 pen,
                    const std::function<void(glm::ivec2, float)>& plot) const {
  const auto code = static_cast<int>(letter);
  const glm::vec2 shift = glm::fract(pen);
  glm::ivec2 low(0);
  glm::ivec2 high(0);
  stbtt_GetCodepointBitmapBoxSubpixel(&font_, code, scale_, scale_, shift.x, shift.y, &low.x, &low.y, &high.x,
                                      &high.y);
  const glm::ivec2 size = high - low;
  std::vector<unsigned char> coverage(static_cast<std::size_t>(size.x) * size.y);
  stbtt_MakeCodepointBitmapSubpixel(&font_, coverage.data(), size.x, size.y, size.x, scale_, scale_, shift.x,
                                    shift.y, code);
  const glm::ivec2 corner = glm::ivec2(glm::floor(pen)) + low;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x)
      plot(corner + glm::ivec2(x, y), static_cast<float>(coverage[(y * size.x) + x]) / 255);
  }
}

}  // namespace myxo
