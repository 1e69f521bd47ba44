#include "render/painter.hpp"

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>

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

void Painter::spread_glow(Size frame, bool economy) {
  // The pyramid starts at about the same height for every frame, so that 4K glows as the window does.
  first_shrink_ = std::max(2, static_cast<int>(std::lround(frame.height / (economy ? 160.0 : 270.0))));
  const Buffer* above = &light_;
  Size size = frame;
  for (GlowLevel& level : glow_) {
    const bool is_first = above == &light_;
    const int factor = is_first ? first_shrink_ : 2;
    level.size = {(size.width + factor - 1) / factor, (size.height + factor - 1) / factor};
    device_.resize(level.light, light_bytes(level.size));
    shrink_.launch(Range::plane(level.size.width, level.size.height), *above, size.width, size.height, factor,
                   is_first && economy ? 0 : 1, level.light, level.size.width, level.size.height);
    above = &level.light;
    size = level.size;
  }
  for (std::size_t i = glow_.size() - 1; i > 0; --i) {
    const GlowLevel& small = glow_.at(i);
    const GlowLevel& large = glow_.at(i - 1);
    widen_.launch(Range::plane(large.size.width, large.size.height), small.light, small.size.width,
                  small.size.height, large.light, large.size.width, large.size.height);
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
    simulation.paint({view, light_, colour_map_, seconds, economy});
  } else {
    const Size fine{frame.width * supersampling_, frame.height * supersampling_};
    device_.resize(samples_, light_bytes(fine));
    simulation.paint({{fine, view.centre, view.cells_per_pixel / supersampling_},
                      samples_,
                      colour_map_,
                      seconds,
                      economy});
    shrink_.launch(Range::plane(frame.width, frame.height), samples_, fine.width, fine.height, supersampling_,
                   0, light_, frame.width, frame.height);
  }

  const bool lit = parameters.get<std::string>("view.style") == "lit";
  const float glow = lit ? parameters.number("view.glow") : 0;
  if (glow > 0) spread_glow(frame, economy);
  const GlowLevel& halo = glow_.front();
  develop_.launch(Range::plane(frame.width, frame.height), light_, frame.width, frame.height, halo.light,
                  halo.size.width, halo.size.height, 1.0F / static_cast<float>(first_shrink_), glow,
                  lit ? std::exp2(parameters.number("view.exposure")) : 0.0F, encoding_, pixels);
}

}  // namespace myxo
