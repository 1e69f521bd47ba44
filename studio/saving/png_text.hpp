#pragma once

#include "base/files.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

struct PngText {
  std::string keyword;
  std::string text;
};

// Writes the file again, with an iTXt chunk for each text.
void add_png_texts(const Path& file, const std::vector<PngText>& texts);
// Those that come before the pixels, in chunks of any kind.
std::vector<PngText> read_png_texts(const Path& file);

// The bytes of a PNG file that gives this picture back.
std::string encode_png(const Picture& picture);

}  // namespace myxo
