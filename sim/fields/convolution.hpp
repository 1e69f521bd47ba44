#pragma once

#include <memory>
#include <vector>

#include "sim/fields/planes.hpp"

namespace myxo {

// The weights of a convolution, for each offset of up to `radius` cells along each axis. They lie in the
// order of the cells of a world.
struct Weights {
  int longest_radius() const { return is_3d ? 63 : 255; }
  int radius_in_z() const { return is_3d ? radius : 0; }
  int side() const { return (2 * radius) + 1; }
  int rows() const { return is_3d ? side() * side() : side(); }
  float at(int x, int y, int z = 0) const {
    return values[((((z + radius_in_z()) * side()) + y + radius) * side()) + x + radius];
  }
  // Drops the rings of zeros round the outside.
  Weights trimmed() const;
  // Divides the weights by their sum, or makes them all 0 if that is.
  void normalise();

  int radius = 0;
  std::vector<float> values{0};
  bool is_3d = false;

  bool operator==(const Weights&) const = default;
};

// Gives each cell the sum of the cells round it, each times the weight of its offset. Beyond an edge that
// does not wrap, the cells are 0.
class Convolution {
 public:
  // Chooses the method by the weights alone, so that every device gives the same bits. The grid's size and
  // its edges must stay as they are.
  static std::unique_ptr<Convolution> make(Device& device, Engine engine, const Grid& grid,
                                           const Weights& weights);

  Convolution() = default;
  Convolution(const Convolution&) = delete;
  Convolution& operator=(const Convolution&) = delete;
  virtual ~Convolution() = default;

  // Convolves the plane `from` of `fields` into the plane `to` of `results`. `scratch` grows as it is needed,
  // and can be shared with other convolutions.
  virtual void run(const Buffer& fields, int from, const Buffer& results, int to, Buffer& scratch) = 0;
};

std::unique_ptr<Convolution> make_direct_convolution(Device& device, Engine engine, const Grid& grid,
                                                     const Weights& weights);
std::unique_ptr<Convolution> make_fourier_convolution(Device& device, Engine engine, const Grid& grid,
                                                      const Weights& weights);

}  // namespace myxo
