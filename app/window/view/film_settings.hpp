#pragma once

#include <optional>
#include <string_view>

#include "sim/parameters/parameters.hpp"

namespace myxo {

// The settings for clips and renders.
struct FilmSettings {
  enum class Format : std::uint8_t { mp4, webm, gif, pictures };
  enum class Shape : std::uint8_t { window, wide, square, vertical };

  Format format = Format::mp4;
  Shape shape = Shape::window;
  int short_side = 0;  // In pixels, or 0 for the size that is shown.
  int frames_per_second = 30;
  int supersampling = 1;
  bool caption = false;
  bool loops = false;
  double seconds = 0;  // At 0, a clip goes on until it is stopped, and a render lasts as long as the run.

  // Empty if the frame takes the window's shape.
  std::optional<Size> proportions() const;
  Size resolution(Size shown) const;
  // The frame rate nearest to `frames_per_second` that the format can play.
  int rate() const;
  std::int64_t frames_in(double length) const;
  // The extension is empty for a folder of pictures.
  std::string_view extension() const;
};

}  // namespace myxo
