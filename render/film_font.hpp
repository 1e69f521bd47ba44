#pragma once

#include <stb_truetype.h>

#include <functional>
#include <glm/vec2.hpp>

namespace myxo {

// The built-in font of captions and titles, at one size. Lengths are in pixels.
class FilmFont {
 public:
  // `height` reaches from the highest ascender to the lowest descender.
  explicit FilmFont(float height);

  bool has(char32_t letter) const;
  // How far the pen moves for a letter, with the kerning to the next if that is given.
  float advance(char32_t letter, char32_t next = 0) const;
  // `pen` is on the baseline. `plot` is called with each pixel of the letter and its coverage.
  void draw(char32_t letter, glm::vec2 pen, const std::function<void(glm::ivec2, float)>& plot) const;

 private:
  stbtt_fontinfo font_{};
  float scale_ = 1;
};

}  // namespace myxo
