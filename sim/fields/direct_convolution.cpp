// The host's side of convolve.cl.

#include "sim/fields/convolution.h"
#include "sim/fields/convolution.hpp"

namespace myxo {
namespace {

bool is_mirrored_in_y(const Weights& weights) {
  for (int y = 1; y <= weights.radius; ++y) {
    for (int x = -weights.radius; x <= weights.radius; ++x) {
      if (weights.at(x, y) != weights.at(x, -y)) return false;
    }
  }
  return true;
}

class DirectConvolution final : public Convolution {
 public:
  DirectConvolution(Device& device, Engine engine, const Grid& grid, const Weights& weights)
      : grid_(grid),
        radius_(weights.radius),
        halo_((radius_ + 3) / 4 * 4),
        run_(device.info().is_cpu ? 64 : 4) {
    const Program program = device.compile("sim/fields/convolve.cl");
    const bool wants_tiles =
        engine == Engine::for_cards || (engine == Engine::tuned && !device.info().is_cpu);
    if (wants_tiles && device.info().local_memory >= tile_bytes()) kernel_ = program.kernel("convolve_tiles");
    takes_tiles_ = kernel_.largest_work_group() >= items_of_tile;
    if (!takes_tiles_) kernel_ = program.kernel("convolve_runs");
    upload(device, weights);
  }

  void run(const Buffer& fields, int from, const Buffer& results, int to, Buffer& /*scratch*/) override {
    const auto launch = [&](const Range& range, const auto&... more) {
      kernel_.launch(range, fields, from, grid_, rows_, row_count_, quads_, results, to, more...);
    };
    const auto pieces = [](int length, int each) {
      return static_cast<std::size_t>((length + each - 1) / each);
    };
    if (takes_tiles_) {
      launch({pieces(grid_.width, convolved_tile) * items_of_tile, pieces(grid_.height, convolved_tile),
              items_of_tile},
             radius_, halo_, LocalMemory::fixed(tile_bytes()));
    } else {
      launch({pieces(grid_.width, run_), pieces(grid_.height, 1), run_ > 4 ? 1U : 32U, run_ > 4 ? 1U : 4U});
    }
  }

 private:
  static constexpr std::size_t items_of_tile = convolved_tile * convolved_tile / convolved_span;

  std::size_t tile_bytes() const {
    return sizeof(float) * (convolved_tile + (2 * halo_) + 4) * (convolved_tile + (2 * radius_));
  }

  // Each row keeps only the quads from its first weight that is not 0 to its last.
  void upload(Device& device, const Weights& weights) {
    const bool is_mirrored = is_mirrored_in_y(weights);
    std::vector<WeightRow> rows;
    std::vector<float> quads(4);
    for (int y = is_mirrored ? 0 : -radius_; y <= radius_; ++y) {
      int first = -radius_;
      int last = radius_;
      while (first <= last && weights.at(first, y) == 0) ++first;
      while (first <= last && weights.at(last, y) == 0) --last;
      if (first > last) continue;
      const int left = ((first + halo_) / 4 * 4) - halo_;
      const WeightRow row{y, is_mirrored && y > 0 ? 1 : 0, left, ((last - left) / 4) + 1,
                          static_cast<int>(quads.size() / 4)};
      for (int x = left; x < left + (4 * row.quads); ++x)
        quads.push_back(x >= first && x <= last ? weights.at(x, y) : 0);
      rows.push_back(row);
    }
    row_count_ = static_cast<int>(rows.size());
    rows_ = device.buffer_of(rows);
    quads_ = device.buffer_of(quads);
  }

  Grid grid_;
  int radius_;
  int halo_;
  int run_;  // The cells that an item of convolve_runs takes.
  Kernel kernel_;
  bool takes_tiles_ = false;
  int row_count_ = 0;
  Buffer rows_;
  Buffer quads_;
};

}  // namespace

std::unique_ptr<Convolution> make_direct_convolution(Device& device, Engine engine, const Grid& grid,
                                                     const Weights& weights) {
  return std::make_unique<DirectConvolution>(device, engine, grid, weights);
}

}  // namespace myxo
