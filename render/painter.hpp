#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// Makes finished frames with kernels alone: the simulation paints light, and this adds the glow, rolls off
// the highlights and dithers to 8-bit sRGB.
class Painter {
 public:
  explicit Painter(Device& device);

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
  Kernel shrink_;
  Kernel widen_;
  Kernel develop_;
  Buffer light_;
  Buffer encoding_;
  Buffer colour_map_;
  std::string colour_map_name_;
  std::array<GlowLevel, 5> glow_;
  int first_shrink_ = 1;
};

}  // namespace myxo
