#include "render/title_layout.hpp"

#include <algorithm>
#include <glm/common.hpp>

#include "base/text.hpp"
#include "render/film_font.hpp"

namespace myxo {
namespace {

using Lines = std::vector<TitleLayout::Line>;

// The words keep this share of the frame's shorter side clear at each edge.
constexpr float title_margin = 0.05F;

// Each word becomes a line of its own, whose width is in line heights.
Lines words_of(const std::string& text, const FilmFont& font) {
  Lines words;
  for (const std::string_view word : split(text, ' ')) {
    if (word.empty()) continue;
    auto& [letters, width] =
        words.emplace_back(TitleLayout::Line{code_points(std::string(word)).value_or(U"")});
    for (std::size_t i = 0; i < letters.size(); ++i) width += font.advance(letters[i], letters[i + 1]);
  }
  return words;
}

Lines wrapped(const Lines& words, float space, float room) {
  Lines lines;
  for (const TitleLayout::Line& word : words) {
    if (lines.empty() || lines.back().width + space + word.width > room) {
      lines.push_back(word);
    } else {
      lines.back().letters += U' ' + word.letters;
      lines.back().width += space + word.width;
    }
  }
  return lines;
}

glm::vec2 extent_of(const Lines& lines) {
  float width = 0;
  for (const TitleLayout::Line& line : lines) width = std::max(width, line.width);
  return {width, static_cast<float>(lines.size())};
}

}  // namespace

TitleLayout lay_out(const Title& title, Size frame) {
  const FilmFont font(1);
  const Lines words = words_of(title.text, font);
  const float space = font.advance(U' ');
  // Until the end, lengths are shares of the frame's shorter side.
  const auto side = static_cast<float>(std::min(frame.width, frame.height));
  const glm::vec2 whole = glm::vec2(frame.width, frame.height) / side;
  const glm::vec2 room = whole - (2 * title_margin);

  auto height = static_cast<float>(title.size);
  Lines lines = wrapped(words, space, room.x / height);
  while (extent_of(lines).x * height > room.x || extent_of(lines).y * height > room.y) {
    height *= 0.96F;
    lines = wrapped(words, space, room.x / height);
  }
  // The lines are narrowed for as long as that adds none, so that the last is not left with one word.
  while (lines.size() > 1) {
    const float width = extent_of(lines).x;
    Lines narrower = wrapped(words, space, width - 0.01F);
    if (narrower.size() > lines.size() || extent_of(narrower).x >= width) break;
    lines = std::move(narrower);
  }

  const glm::vec2 size = extent_of(lines) * height;
  const glm::vec2 wanted = (glm::vec2(title.x, title.y) * whole) - (size / 2.0F);
  const glm::vec2 low = glm::max(glm::min(wanted, whole - title_margin - size), title_margin);
  for (TitleLayout::Line& line : lines) line.width *= height * side;
  return {std::move(lines), height * side, low * side, (low + size) * side};
}

void check_title_glyphs(const std::string& text) {
  check_title_text(text, {});
  const FilmFont font(1);
  const std::u32string letters = code_points(text).value();
  const auto missing = std::ranges::find_if(letters, [&](char32_t letter) { return !font.has(letter); });
  if (missing == letters.end()) return;
  throw Error::input(
      {},
      fmt::format("the font has no glyph for character {} (U+{:04X}) of the title \"{}\"",
                  missing - letters.begin() + 1, static_cast<std::uint32_t>(*missing), first_bytes(text, 60)),
      "Titles can use Latin, Greek and Cyrillic letters, and common symbols.");
}

}  // namespace myxo
