#include "render/colour_maps.hpp"

#include <algorithm>
#include <array>

#include "sim/parameters/colour.hpp"

namespace myxo {
namespace {

using Stops = std::array<unsigned, 9>;

// Nine evenly spaced colours of each map. Viridis and magma are by van der Walt and Smith, and cividis by
// Nuñez, Anderton and Renslow.
constexpr Stops viridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                        0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constexpr Stops magma{0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779,
                      0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf};
constexpr Stops cividis{0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78,
                        0x9b9476, 0xbcae6c, 0xdec958, 0xfee838};
// From black to white, in equal steps of CIELAB's lightness.
constexpr Stops grey{0x000000, 0x212121, 0x3b3b3b, 0x585858, 0x777777,
                     0x979797, 0xb9b9b9, 0xdbdbdb, 0xffffff};

}  // namespace

glm::vec3 colour_map_at(std::string_view name, float share) {
  const Stops& stops = name == "magma"     ? magma
                       : name == "cividis" ? cividis
                       : name == "grey"    ? grey
                                           : viridis;
  const float place = std::clamp(share, 0.0F, 1.0F) * 8;
  const int below = std::min(static_cast<int>(place), 7);
  return blend_perceptually(Colour::from_hex(stops.at(below)).linear(),
                            Colour::from_hex(stops.at(below + 1)).linear(),
                            place - static_cast<float>(below));
}

}  // namespace myxo
