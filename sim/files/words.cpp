#include "sim/files/words.hpp"

#include <stb_truetype.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "base/embedded.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace myxo {
namespace {

// In pixels. The letters are drawn smaller than this if the picture would be longer than that.
constexpr float largest_em = 512;
constexpr float longest_words_side = 2048;
constexpr float line_spacing_in_ems = 1.1F;

struct Glyph {
  int index = 0;
  glm::vec2 origin{0, 0};  // In ems, with y downwards.
};

std::u32string characters_of(const std::string& words, const Place& place) {
  try {
    return Path(std::u8string(words.begin(), words.end())).u32string();
  } catch (const std::system_error&) {
    throw Error::input(place, "the words are not UTF-8 text");
  }
}

int glyph_index(const stbtt_fontinfo& font, char32_t character, const Place& place) {
  const bool is_control = character < U' ' || (character >= 0x7F && character < 0xA0);
  const int index = is_control ? 0 : stbtt_FindGlyphIndex(&font, static_cast<int>(character));
  if (index != 0) return index;
  // The window's font lacks the letter too, so the message gives its number.
  throw Error::input(
      place,
      fmt::format("the font has no letter for the character U+{:04X}", static_cast<std::uint32_t>(character)),
      "It has Latin, Greek and Cyrillic letters. For others, use a picture of the words.");
}

// Each line is centred on x = 0.
std::vector<Glyph> lay_out(const stbtt_fontinfo& font, const std::u32string& characters, const Place& place) {
  const float em = stbtt_ScaleForMappingEmToPixels(&font, 1);
  std::vector<Glyph> glyphs;
  std::size_t line_start = 0;
  glm::vec2 pen(0, 0);
  for (const char32_t character : characters + U'\n') {
    if (character == U'\n') {
      for (; line_start < glyphs.size(); ++line_start) glyphs[line_start].origin.x -= pen.x / 2;
      pen = {0, pen.y + line_spacing_in_ems};
      continue;
    }
    const int index = glyph_index(font, character == U'\t' ? U' ' : character, place);
    if (glyphs.size() > line_start)
      pen.x += em * static_cast<float>(stbtt_GetGlyphKernAdvance(&font, glyphs.back().index, index));
    glyphs.push_back({index, pen});
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font, index, &advance, nullptr);
    pen.x += em * static_cast<float>(advance);
  }
  std::erase_if(glyphs, [&](const Glyph& glyph) { return stbtt_IsGlyphEmpty(&font, glyph.index) != 0; });
  return glyphs;
}

struct PixelBox {
  glm::ivec2 low{INT_MAX, INT_MAX};
  glm::ivec2 high{INT_MIN, INT_MIN};

  glm::ivec2 size() const { return high - low; }
};

PixelBox box_of(const stbtt_fontinfo& font, const Glyph& glyph, float em) {
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, em);
  PixelBox box;
  stbtt_GetGlyphBitmapBox(&font, glyph.index, scale, scale, &box.low.x, &box.low.y, &box.high.x, &box.high.y);
  const glm::ivec2 origin = glm::round(glyph.origin * em);
  return {box.low + origin, box.high + origin};
}

PixelBox box_around(const stbtt_fontinfo& font, const std::vector<Glyph>& glyphs, float em) {
  PixelBox all;
  for (const Glyph& glyph : glyphs) {
    const PixelBox box = box_of(font, glyph, em);
    all = {glm::min(all.low, box.low), glm::max(all.high, box.high)};
  }
  return all;
}

}  // namespace

Picture draw_words(std::string_view words, const Place& place) {
  const std::string text = decode_text(std::string(words), place);
  const std::u32string characters = characters_of(text, place);
  if (characters.size() > most_characters) {
    throw Error::input(place, fmt::format("the words have {} characters, and the limit is {}",
                                          characters.size(), most_characters));
  }
  const std::string_view file = embedded("fonts/bold");
  stbtt_fontinfo font{};
  if (stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(std::to_address(file.begin())), 0) == 0)
    throw Error::failure("the built-in font cannot be read");
  const std::vector<Glyph> glyphs = lay_out(font, characters, place);
  if (glyphs.empty()) throw Error::input(place, "there are no words to draw");

  const glm::vec2 largest = box_around(font, glyphs, largest_em).size();
  const float em = largest_em * std::min(1.0F, longest_words_side / std::max(largest.x, largest.y));
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, em);
  const PixelBox all = box_around(font, glyphs, em);
  const Size size{all.size().x, all.size().y};
  constexpr std::uint32_t white = 0xFFFFFF;
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size.width) * size.height, white);
  for (const Glyph& glyph : glyphs) {
    const PixelBox box = box_of(font, glyph, em);
    const glm::ivec2 sides = box.size();
    const glm::ivec2 corner = box.low - all.low;
    std::vector<unsigned char> alphas(static_cast<std::size_t>(sides.x) * sides.y);
    stbtt_MakeGlyphBitmap(&font, alphas.data(), sides.x, sides.y, sides.x, scale, scale, glyph.index);
    // The boxes of neighbours overlap, so a pixel keeps the greater alpha.
    for (int i = 0; i < std::ssize(alphas); ++i) {
      std::uint32_t& pixel = pixels[((corner.y + (i / sides.x)) * size.width) + corner.x + (i % sides.x)];
      pixel = std::max(pixel, white | (std::uint32_t{alphas[i]} << 24));
    }
  }
  return {std::string(words_prefix).append(words), size,
          std::make_shared<const std::vector<std::uint32_t>>(std::move(pixels)), text};
}

}  // namespace myxo
