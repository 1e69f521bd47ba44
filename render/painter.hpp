#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Makes finished frames with kernels alone: the simulation paints light, and this adds the glow, rolls off
// the highlights and dithers to 8-bit sRGB.
class Painter {
 public:
  // With `supersampling` of 2, each pixel is the mean of the light of 2 by 2.
  explicit Painter(Device& device, int supersampling = 1);

  // Call this if the frames go to a screen as they are made. See Canvas::is_live.
  void make_live() { is_live_ = true; }

  // Queues work that writes every pixel of `pixels`: red, green, blue and 255, top row first.
  // `seconds` have passed since the last frame, and `economy` leaves out costly effects.
  void paint(Simulation& simulation, const View& view, float seconds, bool economy, Buffer& pixels);

 private:
  void spread_glow(Size frame, bool economy);
  void choose_colour_map(const std::string& name);

  struct GlowLevel {
    Size size;
    Buffer light;
  };

  Device& device_;
  int supersampling_;
  bool is_live_ = false;
  Kernel shrink_;
  Kernel widen_;
  Kernel develop_;
  Buffer samples_;
  Buffer light_;
  Buffer encoding_;
  Buffer colour_map_;
  std::string colour_map_name_;
  std::array<GlowLevel, 5> glow_;
  std::size_t first_level_ = 0;
  float first_shrink_ = 1;  // How many pixels of the frame span one of the first level.
};

}  // namespace myxo
