#include "render/painter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>
#include <span>

#include "render/colour_maps.hpp"

namespace myxo {
namespace {

std::vector<float> srgb_encoding() {
  constexpr int steps = 2048;
  std::vector<float> levels(steps + 1);
  for (int i = 0; i <= steps; ++i) {
    const float root = static_cast<float>(i) / steps;
    levels[i] = std::min(255.0F, 255 * colour_from_linear(glm::vec3(root * root)).red);
  }
  return levels;
}

std::size_t light_bytes(Size size) {
  return sizeof(glm::vec4) * size.width * size.height;
}

}  // namespace

Painter::Painter(Device& device, int supersampling)
    : device_(device), supersampling_(supersampling), encoding_(device.buffer_of(srgb_encoding())) {
  const Program program = device.compile("render/painter.cl");
  shrink_ = program.kernel("shrink_light");
  widen_ = program.kernel("widen_light");
  develop_ = program.kernel("develop");
}

void Painter::choose_colour_map(const std::string& name) {
  if (name == colour_map_name_) return;
  std::vector<glm::vec4> colours(256);
  for (int i = 0; i < 256; ++i) colours[i] = {colour_map_at(name, static_cast<float>(i) / 255), 0};
  colour_map_ = device_.buffer_of(colours);
  colour_map_name_ = name;
}

// Level n of the pyramid has 360 / 2^n pixels a side for every frame, so that 4K glows as the window does.
// The levels that are nearly as fine as the frame are left out, and the first of the rest stands in for them.
void Painter::spread_glow(Size frame, bool economy) {
  float factor = std::sqrt(static_cast<float>(frame.width) * static_cast<float>(frame.height)) / 360;
  for (first_level_ = 0; first_level_ + 2 < glow_.size() && factor < (economy ? 3.0F : 2.0F); ++first_level_)
    factor *= 2;
  first_shrink_ = factor = std::max(factor, 1.0F);

  const Buffer* above = &light_;
  Size size = frame;
  const auto shrunk = [&](int side) {
    return static_cast<int>(std::ceil(static_cast<float>(side) / factor));
  };
  for (GlowLevel& level : std::span(glow_).subspan(first_level_)) {
    level.size = {shrunk(size.width), shrunk(size.height)};
    device_.resize(level.light, light_bytes(level.size));
    shrink_.launch(Range::plane(level.size.width, level.size.height), *above, size.width, size.height, factor,
                   above == &light_ && economy ? 0 : 1, level.light, level.size.width, level.size.height);
    above = &level.light;
    size = level.size;
    factor = 2;
  }
  constexpr float wider_share = 0.73F;
  for (std::size_t i = glow_.size() - 1; i > first_level_; --i) {
    const GlowLevel& small = glow_.at(i);
    const GlowLevel& large = glow_.at(i - 1);
    const float share = i == first_level_ + 1 ? std::pow(wider_share, static_cast<float>(i)) : wider_share;
    widen_.launch(Range::plane(large.size.width, large.size.height), small.light, small.size.width,
                  small.size.height, share, large.light, large.size.width, large.size.height);
  }
}

void Painter::paint(Simulation& simulation, const View& view, float seconds, bool economy, Buffer& pixels) {
  const Parameters& parameters = simulation.parameters();
  const Size frame = view.pixels;
  if (pixels.size() * 4 < light_bytes(frame))
    throw Error::failure("the pixel buffer is smaller than the frame");
  choose_colour_map(parameters.get<std::string>("view.colour_map"));
  device_.resize(light_, light_bytes(frame));
  if (supersampling_ == 1) {
    simulation.paint({view, light_, colour_map_, seconds, economy, is_live_});
  } else {
    const Size fine{frame.width * supersampling_, frame.height * supersampling_};
    device_.resize(samples_, light_bytes(fine));
    simulation.paint({{fine, view.centre, view.cells_per_pixel / supersampling_, view.perspective},
                      samples_,
                      colour_map_,
                      seconds,
                      economy});
    shrink_.launch(Range::plane(frame.width, frame.height), samples_, fine.width, fine.height,
                   static_cast<float>(supersampling_), 0, light_, frame.width, frame.height);
  }

  const bool lit = parameters.get<std::string>("view.style") == "lit";
  const float glow = lit ? parameters.number("view.glow") : 0;
  if (glow > 0) spread_glow(frame, economy);
  const GlowLevel& halo = glow_.at(first_level_);
  develop_.launch(Range::plane(frame.width, frame.height), light_, frame.width, frame.height, halo.light,
                  halo.size.width, halo.size.height, 1 / first_shrink_, glow,
                  lit ? std::exp2(parameters.number("view.exposure")) : 0.0F, encoding_, pixels);
}

}  // namespace myxo
