#include "render/title_picture.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "render/film_font.hpp"
#include "render/title_layout.hpp"

namespace myxo {
namespace {

// These two are shares of a line's height.
constexpr float baseline = 0.8F;
constexpr float shadow_reach = 0.6F;
constexpr float shadow_opacity = 0.75F;

// Blurs each row with a box, and swaps rows for columns, so that a second call blurs the other way.
std::vector<float> blurred_and_turned(const std::vector<float>& values, glm::ivec2 size, int radius) {
  std::vector<float> result(values.size());
  for (int y = 0; y < size.y; ++y) {
    const float* const row = values.data() + (static_cast<std::size_t>(y) * size.x);
    float sum = 0;
    for (int x = -radius; x < size.x; ++x) {
      if (x + radius < size.x) sum += row[x + radius];
      if (x > radius) sum -= row[x - radius - 1];
      if (x >= 0)
        result[(static_cast<std::size_t>(x) * size.y) + y] = sum / static_cast<float>((2 * radius) + 1);
    }
  }
  return result;
}

std::vector<float> coverage_of_words(const TitleLayout& layout, glm::ivec2 corner, glm::ivec2 size) {
  std::vector<float> coverage(static_cast<std::size_t>(size.x) * size.y);
  const auto plot = [&](glm::ivec2 at, float share) {
    if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y) return;
    float& pixel = coverage[(static_cast<std::size_t>(at.y) * size.x) + at.x];
    pixel = std::min(pixel + share, 1.0F);
  };
  const FilmFont font(layout.line_height);
  glm::vec2 pen(0, layout.low.y + (baseline * layout.line_height));
  for (const auto& [letters, width] : layout.lines) {
    pen.x = (layout.low.x + layout.high.x - width) / 2;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      font.draw(letters[i], pen - glm::vec2(corner), plot);
      pen.x += font.advance(letters[i], letters[i + 1]);
    }
    pen.y += layout.line_height;
  }
  return coverage;
}

}  // namespace

TitlePicture::TitlePicture(const Title& title, Size frame) {
  const TitleLayout layout = lay_out(title, frame);
  const int radius = std::max(1, static_cast<int>(std::lround(shadow_reach * layout.line_height / 3)));
  const int border = (3 * radius) + 1;
  corner = glm::max(glm::ivec2(layout.low) - border, 0);
  size = glm::min(glm::ivec2(glm::ceil(layout.high)) + border, {frame.width, frame.height}) - corner;

  const std::vector<float> words = coverage_of_words(layout, corner, size);
  // Three boxes come close to a Gaussian.
  std::vector<float> shadow = words;
  for (int pass = 0; pass < 3; ++pass)
    shadow = blurred_and_turned(blurred_and_turned(shadow, size, radius), {size.y, size.x}, radius);

  const glm::vec3 ink(title.colour.red, title.colour.green, title.colour.blue);
  // Dark words get a light halo instead.
  const glm::vec3 shade(glm::dot(ink, {0.3F, 0.6F, 0.1F}) < 0.25F ? 1.0F : 0.0F);
  pixels.resize(words.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    const float beneath = shadow_opacity * (1 - std::exp(-5 * std::max(shadow[i], 0.0F)));
    const float opacity = std::lerp(beneath, 1.0F, words[i]);
    const glm::vec3 colour = opacity > 0 ? glm::mix(shade, ink, words[i] / opacity) : shade;
    pixels[i] = (glm::vec4(colour, opacity) * 255.0F) + 0.5F;
  }
}

void TitlePainter::draw(const std::vector<ShownTitle>& titles, std::span<std::byte> pixels) {
  using Entry = std::pair<Title, TitlePicture>;
  std::erase_if(pictures_, [&](const Entry& entry) {
    return std::ranges::count(titles, entry.first, &ShownTitle::title) == 0;
  });
  for (const auto& [title, opacity] : titles) {
    auto entry = std::ranges::find(pictures_, title, &Entry::first);
    if (entry == pictures_.end()) entry = pictures_.insert(entry, {title, TitlePicture(title, frame_)});
    const TitlePicture& picture = entry->second;
    const auto* source = picture.pixels.data();
    for (int y = 0; y < picture.size.y; ++y) {
      std::byte* target =
          pixels.data() +
          (4 * ((static_cast<std::size_t>(picture.corner.y + y) * frame_.width) + picture.corner.x));
      for (int x = 0; x < picture.size.x; ++x, ++source, target += 4) {
        const float share = opacity * static_cast<float>(source->w) / 255;
        for (int channel = 0; share > 0 && channel < 3; ++channel) {
          target[channel] = static_cast<std::byte>(std::lround(
              std::lerp(static_cast<float>(target[channel]), static_cast<float>((*source)[channel]), share)));
        }
      }
    }
  }
}

}  // namespace myxo
