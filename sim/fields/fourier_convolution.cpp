// The host's side of fourier.cl.

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <numbers>

#include "sim/fields/convolution.h"
#include "sim/fields/convolution.hpp"

namespace myxo {
namespace {

// A large world is convolved a few tiles at a time, so that their transforms need no more than this.
constexpr std::size_t most_transform_bytes = std::size_t{1} << 28;

struct AxisTiles {
  int log = 0;
  int halo = 0;
  int count = 0;
};

// Chooses the length of tile that takes least work. The bits of a result depend on it, so this can never
// change. A side that wraps and is as long as a transform needs no halo.
AxisTiles tiles_along(int side, bool wraps, int radius) {
  AxisTiles best;
  std::int64_t least_work = INT64_MAX;
  for (int length = shortest_transform; length <= longest_transform; length *= 2) {
    const int halo = wraps && side == length ? 0 : radius;
    const int kept = length - (2 * halo);
    if (kept < 1) continue;
    const AxisTiles tiles{std::countr_zero(static_cast<unsigned>(length)), halo, (side + kept - 1) / kept};
    const std::int64_t work = std::int64_t{tiles.count} * length * (tiles.log + 8);
    if (work < least_work) best = tiles;
    least_work = std::min(least_work, work);
  }
  return best;
}

// The factors of the butterflies that span n places lie from n on. The cosines are of exact fractions of a
// turn, and none is so near the middle of two floats that two libraries could round it differently.
std::vector<glm::vec2> twiddle_factors() {
  const auto cosine = [](double half_turns) {
    return half_turns == 0.5 ? 0.0F : static_cast<float>(std::cos(std::numbers::pi * half_turns));
  };
  std::vector<glm::vec2> factors(longest_transform);
  for (unsigned i = 1; i < longest_transform; ++i) {
    const double half_turns = (static_cast<double>(i) / std::bit_floor(i)) - 1;
    factors[i] = {cosine(half_turns), -cosine(std::abs(half_turns - 0.5))};
  }
  return factors;
}

constexpr int lines_in_vectors = 8;

std::size_t local_bytes(int lines, int length) {
  return sizeof(glm::vec2) * lines * (length + (length / 8));
}

// The rows or columns that a group takes.
int lines_for(const DeviceInfo& device, Engine engine) {
  for (int lines = device.is_cpu && engine != Engine::for_cards ? lines_in_vectors : 4; lines > 0;
       lines /= 2) {
    if (local_bytes(lines, longest_transform) <= device.local_memory) return lines;
  }
  throw Error::failure("this device has too little local memory for a convolution with so long a radius");
}

class FourierConvolution final : public Convolution {
 public:
  FourierConvolution(Device& device, Engine engine, const Grid& grid, const Weights& weights)
      : device_(device),
        grid_(grid),
        x_(tiles_along(grid.width, grid.wraps_x != 0, weights.radius)),
        y_(tiles_along(grid.height, grid.wraps_y != 0, weights.radius)),
        tiles_{x_.halo, y_.halo, x_.count, x_.count * y_.count},
        radius_in_z_(weights.radius_in_z()),
        lines_(lines_for(device.info(), engine)),
        kernels_(device.compile(source())),
        twiddles_(device.buffer_of(twiddle_factors())) {
    transform_weights(weights);
  }

  void run(const Buffer& fields, int from, const Buffer& results, int to, Buffer& scratch) override {
    if (grid_.depth != 0) return run_in_3d(fields, from, results, to, scratch);
    // The pairs of tiles are shared out evenly among as few turns as will do.
    const int pairs = (tiles_.count + 1) / 2;
    const auto turns =
        static_cast<int>(((pairs * transform_bytes()) + most_transform_bytes - 1) / most_transform_bytes);
    const int each = (pairs + turns - 1) / turns;
    device_.reserve(scratch, each * transform_bytes());
    for (int first = 0; first < pairs; first += each) {
      const int count = std::min(each, pairs - first);
      launch("transform_rows", width(), height(), count, fields, from, grid_, tiles_, 2 * first, scratch);
      launch("convolve_columns", height(), width(), count, scratch, spectrum_, 0);
      launch("restore_rows", width(), kept_rows(), count, scratch, tiles_, 2 * first, grid_, results, to);
    }
  }

 private:
  int width() const { return 1 << x_.log; }
  int height() const { return 1 << y_.log; }
  std::size_t transform_bytes() const { return sizeof(glm::vec2) * width() * height(); }

  int kept_rows() const { return height() - (2 * (tiles_.halo_y / lines_ * lines_)); }

  void run_in_3d(const Buffer& fields, int from, const Buffer& results, int to, Buffer& scratch) {
    const std::array bytes{grid_.depth * transform_bytes()};
    for (Buffer* buffer : {&scratch, &slices_}) {
      if (buffer->size() < bytes[0]) device_.require_memory("a convolution", bytes);
      device_.reserve(*buffer, bytes[0]);
    }
    for (int tile = 0; tile < tiles_.count; tile += 2) {
      launch("transform_rows", width(), height(), grid_.depth, fields, from, grid_, tiles_, tile, scratch);
      launch("convolve_columns", height(), width(), grid_.depth, scratch, slices_, 1);
      launch("convolve_slices", height(), width(), grid_.depth, slices_, spectrum_, radius_in_z_, grid_,
             scratch);
      launch("restore_rows", width(), kept_rows(), grid_.depth, scratch, tiles_, tile, grid_, results, to);
    }
  }

  Source source() const {
    Source text = grid_source(grid_.depth != 0);
    text.append("shape", fmt::format("#define LINES {}\n#define LOG_X {}\n#define LOG_Y {}\n{}", lines_,
                                     x_.log, y_.log, lines_ == lines_in_vectors ? "#define IN_VECTORS" : ""));
    return text.include("sim/fields/fourier.cl");
  }

  template <class... Values>
  void launch(const char* name, int length, int lines, int pairs, const Values&... values) {
    const Kernel& kernel = kernels_[name];
    const std::size_t items =
        lines_ == lines_in_vectors
            ? 1
            : std::min(static_cast<std::size_t>(std::clamp(length * lines_ / 8, 32, 256)),
                       std::bit_floor(kernel.largest_work_group()));
    kernel.launch({items * lines / lines_, static_cast<std::size_t>(pairs), items}, values..., twiddles_,
                  LocalMemory::fixed(local_bytes(lines_, length)));
  }

  // Each slice of the weights becomes a tile, turned half way round and scaled for the inverse transform.
  void transform_weights(const Weights& weights) {
    const int slices = (2 * radius_in_z_) + 1;
    std::vector<float> tiles(static_cast<std::size_t>(width()) * height() * slices);
    for (int row = 0; row < weights.rows(); ++row) {
      const int slice = row / weights.side();
      const int y = (row % weights.side()) - weights.radius;
      for (int x = -weights.radius; x <= weights.radius; ++x)
        tiles[(((slice * height()) + (-y & (height() - 1))) * width()) + (-x & (width() - 1))] +=
            std::ldexp(weights.at(x, y, slice - radius_in_z_), -x_.log - y_.log);
    }
    const Buffer plane = device_.buffer_of(tiles);
    spectrum_ = device_.unfilled_buffer(slices * transform_bytes());
    const Buffer rows = device_.unfilled_buffer(spectrum_.size());
    const Grid shape{.width = width(), .height = height(), .pitch = width(), .depth = slices};
    launch("transform_rows", width(), height(), slices, plane, 0, shape, FourierTiles{0, 0, 1, 1}, 0, rows);
    launch("convolve_columns", height(), width(), slices, rows, spectrum_, 1);
  }

  Device& device_;
  Grid grid_;
  AxisTiles x_;
  AxisTiles y_;
  FourierTiles tiles_;
  int radius_in_z_;
  int lines_;
  KernelSet kernels_;
  Buffer twiddles_;
  Buffer spectrum_;
  Buffer slices_;  // In three dimensions, the transforms of the slices of a pair of tiles.
};

}  // namespace

std::unique_ptr<Convolution> make_fourier_convolution(Device& device, Engine engine, const Grid& grid,
                                                      const Weights& weights) {
  return std::make_unique<FourierConvolution>(device, engine, grid, weights);
}

}  // namespace myxo
