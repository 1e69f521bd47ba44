#pragma once

#include <optional>
#include <string>

#include "base/error.hpp"
#include "sim/parameters/colour.hpp"

namespace myxo {

// Words that are shown over a film for a while.
struct Title {
  static constexpr std::size_t most_characters = 200;
  static constexpr double smallest = 0.02;
  static constexpr double largest = 0.4;
  static constexpr double shortest = 0.1;

  std::string text;
  double start = 0;  // In seconds.
  double end = 0;
  double x = 0.5;  // The middle of the words, as shares of the frame's width and height.
  double y = 0.8;
  double size = 0.09;  // The height of a line, as a share of the frame's shorter side.
  Colour colour{1, 1, 1};

  // How long it takes to fade in, and to fade out.
  double fade() const { return std::min(0.5, (end - start) / 3); }

  bool operator==(const Title&) const = default;
};

// A title as one frame shows it.
struct ShownTitle {
  Title title;
  float opacity = 1;
};

// Returns nothing if the text is not UTF-8.
std::optional<std::u32string> code_points(const std::string& text);
// Refuses words that are blank, too long, or not one line of text.
void check_title_text(const std::string& text, const Place& place);

}  // namespace myxo
