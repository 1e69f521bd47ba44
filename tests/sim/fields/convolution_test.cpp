#include "sim/fields/convolution.hpp"

#include <gmock/gmock.h>

#include <random>

#include "tests/support/devices.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

struct ConvolutionCase {
  Size size;
  bool wraps_x;
  bool wraps_y;
  int radius;
  bool is_mirrored;
};

std::vector<float> noise_for_convolution(std::size_t count, std::mt19937& random) {
  std::vector<float> values(count);
  for (float& value : values) value = (static_cast<float>(random() % 4096) / 4096) - 0.25F;
  return values;
}

double exact_convolution(const Grid& grid, std::span<const float> field, const Weights& weights,
                         glm::ivec2 cell) {
  const auto wrapped = [](int place, int side, int wraps) {
    return wraps != 0 ? ((place % side) + side) % side : place;
  };
  double sum = 0;
  for (int dy = -weights.radius; dy <= weights.radius; ++dy) {
    for (int dx = -weights.radius; dx <= weights.radius; ++dx) {
      const int x = wrapped(cell.x + dx, grid.width, grid.wraps_x);
      const int y = wrapped(cell.y + dy, grid.height, grid.wraps_y);
      if (x >= 0 && y >= 0 && x < grid.width && y < grid.height)
        sum += double{weights.at(dx, dy)} * field[(y * grid.pitch) + x];
    }
  }
  return sum;
}

MYXO_ON_EACH_DEVICE(Convolutions);

TEST_P(Convolutions, MatchTheExactSumAndGiveTheSameBitsInEveryKernel) {
  std::mt19937 random(1);
  std::uint64_t hash = 0;
  for (const auto& [size, wraps_x, wraps_y, radius, is_mirrored] :
       std::initializer_list<ConvolutionCase>{{{1, 1}, true, true, 3, false},
                                              {{9, 5}, false, false, 0, true},
                                              {{131, 70}, true, false, 13, true},
                                              {{70, 67}, false, true, 18, false},
                                              {{7, 3}, true, true, 17, true},
                                              {{32, 64}, true, true, 40, false},
                                              {{333, 203}, true, false, 26, false},
                                              {{1100, 5}, true, true, 255, false}}) {
    SCOPED_TRACE(fmt::format("{} with a radius of {}", to_text(size), radius));
    const Grid grid{size.width, size.height, pitch_of(size), wraps_x ? 1 : 0, wraps_y ? 1 : 0};
    const std::size_t cells = padded_cells(size);
    const std::vector<float> planes = noise_for_convolution(2 * cells, random);
    Weights weights{radius};
    weights.values = noise_for_convolution(std::size_t{1} * weights.side() * weights.side(), random);
    for (int y = -radius; y <= radius && is_mirrored; ++y) {
      for (int x = -radius; x <= radius; ++x)
        weights.values[((y + radius) * weights.side()) + x + radius] =
            (x * x) + (y * y) <= radius * radius ? weights.at(x, -std::abs(y)) : 0;
    }
    weights.normalise();

    const Buffer fields = device().buffer_of(planes);
    std::vector<std::vector<float>> results;
    for (const Engine engine : {Engine::plain, Engine::for_cards}) {
      // Each shape of tile is a program of its own, so only one is tried in both ways.
      if (engine == Engine::for_cards && radius > 26) continue;
      const Buffer result = device().buffer(2 * cells * sizeof(float));
      Buffer scratch;
      Convolution::make(device(), engine, grid, weights)->run(fields, 1, result, 1, scratch);
      std::vector<float>& values = results.emplace_back(result.read<float>(cells, cells));
      for (std::size_t i = 0; i < cells; ++i)
        values[i] = std::cmp_less(i % grid.pitch, grid.width) ? values[i] : 0;
    }
    EXPECT_TRUE(results.back() == results.front());
    for (const float value : results[0]) hash = combine_hash(hash, std::bit_cast<std::uint32_t>(value));
    for (int sample = 0; sample < 2'000'000 / std::max(weights.side() * weights.side(), 5000); ++sample) {
      const glm::ivec2 cell = sample < 4
                                  ? glm::ivec2(sample % 2 * (size.width - 1), sample / 2 * (size.height - 1))
                                  : glm::ivec2(random() % size.width, random() % size.height);
      ASSERT_NEAR(results[0][(cell.y * grid.pitch) + cell.x],
                  exact_convolution(grid, std::span(planes).subspan(cells), weights, cell), 2e-6)
          << cell.x << ", " << cell.y;
    }
  }
  EXPECT_EQ(in_hex(hash), "7dbf3d2d477359ce");
}

}  // namespace
}  // namespace myxo::test
