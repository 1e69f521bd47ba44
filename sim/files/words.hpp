#pragma once

#include "base/error.hpp"
#include "sim/files/raster.hpp"

namespace myxo {

// Wherever a picture's file can be named, this followed by some words stands for a picture of those words.
inline constexpr std::string_view words_prefix = "text:";
inline constexpr std::size_t most_characters = 500;

inline bool names_words(std::string_view name) {
  return name.starts_with(words_prefix);
}

// Draws the words in white on a transparent ground, with each line centred and no margin. Only a line break
// has a meaning. Throws an Error at `place` for a character that the font lacks.
Picture draw_words(std::string_view words, const Place& place);

}  // namespace myxo
