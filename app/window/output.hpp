#pragma once

#include <optional>

#include "base/files.hpp"
#include "sim/parameters/parameters.hpp"

namespace myxo {

// What the window's clips and renders are to be like.
struct Output {
  enum class Format : std::uint8_t { mp4, webm, gif, pictures };
  enum class Shape : std::uint8_t { window, wide, square, vertical };

  Format format = Format::mp4;
  Shape shape = Shape::window;
  int short_side = 0;  // In pixels, or 0 for the size that is shown.
  int frames_per_second = 30;
  int supersampling = 1;
  bool caption = false;

  // Nothing if the frame takes the window's shape.
  std::optional<Size> proportions() const;
  Size resolution(Size shown) const;
  // As near to `frames_per_second` as the format can play.
  int rate() const;
  // It is empty for a folder of pictures.
  std::string_view extension() const;
};

// "myxo-20250131-235959.png", with "-2" and so on added if that is taken. It is in the current folder or,
// if that cannot be written, the home folder.
Path unused_name(std::string_view extension);
// "NAME in FOLDER".
std::string where_saved(const Path& file);

}  // namespace myxo
