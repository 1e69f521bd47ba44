#include "sim/fields/convolution.hpp"

#include <cmath>
#include <numeric>

#include "sim/fields/convolution.h"

namespace myxo {

Weights Weights::trimmed() const {
  const auto for_each_offset = [](const Weights& box, const auto& visit) {
    for (int z = -box.radius_in_z(); z <= box.radius_in_z(); ++z) {
      for (int y = -box.radius; y <= box.radius; ++y) {
        for (int x = -box.radius; x <= box.radius; ++x) visit(x, y, z);
      }
    }
  };
  Weights result{0, {}, is_3d};
  for_each_offset(*this, [&](int x, int y, int z) {
    if (at(x, y, z) != 0) result.radius = std::max({result.radius, std::abs(x), std::abs(y), std::abs(z)});
  });
  for_each_offset(result, [&](int x, int y, int z) { result.values.push_back(at(x, y, z)); });
  return result;
}

void Weights::normalise() {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  for (float& value : values) {
    const double share = sum != 0 ? std::clamp(value / sum, -1e30, 1e30) : 0;
    value = std::abs(share) < 1e-30 ? 0 : static_cast<float>(share);
  }
}

std::unique_ptr<Convolution> Convolution::make(Device& device, Engine engine, const Grid& grid,
                                               const Weights& weights) {
  const Weights used = weights.trimmed();
  int longest = longest_direct_radius;
  if (std::int64_t{grid.width} * grid.height >= cells_of_large_world)
    longest = longest_direct_radius_in_large_world;
  if (used.is_3d) longest = longest_direct_radius_in_3d;
  return (used.radius <= longest ? make_direct_convolution : make_fourier_convolution)(device, engine, grid,
                                                                                       used);
}

}  // namespace myxo
