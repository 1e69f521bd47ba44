#pragma once

#include "base/files.hpp"
#include "sim/files/raster.hpp"

namespace myxo {

struct PngText {
  std::string keyword;
  std::string text;
};

// Writes the file again, with an iTXt chunk for each text.
void add_png_texts(const Path& file, const std::vector<PngText>& texts);
// Returns the texts that precede the pixels, from every kind of text chunk.
std::vector<PngText> read_png_texts(const Path& file);

// Returns the picture as the bytes of a PNG file. Its words go in a chunk, so that they can be edited again.
std::string encode_png(const Picture& picture);
// The words that `encode_png` put in a file, or an empty string for any other file.
std::string words_in_png(const Path& file, std::string_view bytes);

}  // namespace myxo
