#include "sim/fields/convolution.hpp"

#include <cmath>
#include <numeric>

#include "sim/fields/convolution.h"

namespace myxo {

Weights Weights::trimmed() const {
  Weights result{0, {}};
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      if (at(x, y) != 0) result.radius = std::max({result.radius, std::abs(x), std::abs(y)});
    }
  }
  for (int y = -result.radius; y <= result.radius; ++y) {
    for (int x = -result.radius; x <= result.radius; ++x) result.values.push_back(at(x, y));
  }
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
  return (used.radius <= longest_direct_radius ? make_direct_convolution : make_fourier_convolution)(
      device, engine, grid, used);
}

}  // namespace myxo
