#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/support/helpers.hpp"

#ifdef MYXO_HAS_CUDA
// cuRAND's device functions are plain C++ once this takes away their __device__.
#define QUALIFIERS static inline
#include <cuda_runtime_api.h>
#include <curand_kernel.h>
#endif

namespace myxo::test {
namespace {

struct Stream {
  std::uint64_t seed;
  std::uint64_t subsequence;
  std::uint32_t member;
};

// cuRAND's offset has 64 bits, so 2^30 - 1 is the last member that it can reach.
constexpr auto streams = std::to_array<Stream>({{0, 0, 0},
                                                {1, 0, 0},
                                                {0, 1, 0},
                                                {0, 0, 1},
                                                {0x0123456789ABCDEF, 0xFEDCBA9876543210, 123456789},
                                                {~0ULL, ~0ULL, (1U << 30) - 1}});
constexpr int draws = 40;

constexpr std::string_view random_kernels = R"(
#include "compute/random.cl"
KERNEL void draw(ulong seed, ulong subsequence, uint member, int count, GLOBAL uint* out) {
  Random random = start_random(seed, subsequence, member);
  for (int i = 0; i < count; ++i) out[i] = random_bits(&random);
}
KERNEL void draw_shaped(GLOBAL float* units, GLOBAL uint* dice, GLOBAL float* normals) {
  Random random = start_random(7, 0, global_x());
  units[global_x()] = random_unit(&random);
  dice[global_x()] = random_below(&random, 6);
  normals[global_x()] = random_gaussian(&random);
}
KERNEL void permute(uint last, uint seed, GLOBAL uint* out) {
  uint4 key = philox(make_uint4(0, 0, 0, 0), make_uint2(seed, 0));
  if (global_x() <= last) out[global_x()] = shuffle_up_to(global_x(), last, key);
})";

constexpr std::string_view curand_kernel = R"(
#include <curand_kernel.h>
KERNEL void draw(ulong seed, ulong subsequence, uint member, int count, GLOBAL uint* out) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, subsequence, (ulong)member << 34, &state);
  for (int i = 0; i < count / 4; ++i) ((uint4*)out)[i] = curand4(&state);
})";

std::vector<std::uint32_t> draw(Device& device, const Program& program, const Stream& stream, int count) {
  const Buffer out = device.buffer(count * sizeof(std::uint32_t));
  program.kernel("draw").launch(one_item, stream.seed, stream.subsequence, stream.member, count, out);
  return out.read<std::uint32_t>(count);
}

MYXO_ON_EACH_DEVICE(RandomNumbers);

TEST_P(RandomNumbers, ZeroKeyAndCounterGiveThePublishedPhiloxVector) {
  EXPECT_THAT(draw(device(), compile_text(device(), random_kernels), {}, 4),
              testing::ElementsAre(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
}

TEST_P(RandomNumbers, MatchCurandOnTheHost) {
#ifdef MYXO_HAS_CUDA
  const Program program = compile_text(device(), random_kernels);
  for (const Stream& stream : streams) {
    curandStatePhilox4_32_10_t state;
    curand_init(stream.seed, stream.subsequence, std::uint64_t{stream.member} << 34, &state);
    std::vector<std::uint32_t> expected;
    while (expected.size() < draws) {
      const uint4 block = curand4(&state);
      expected.insert(expected.end(), {block.x, block.y, block.z, block.w});
    }
    EXPECT_EQ(draw(device(), program, stream, draws), expected);
  }
#else
  GTEST_SKIP() << why_no_nvrtc();
#endif
}

TEST_P(RandomNumbers, AreUniformOrNormalAsAsked) {
  constexpr std::size_t count = 1 << 16;
  const Buffer units = device().buffer(4 * count);
  const Buffer dice = device().buffer(4 * count);
  const Buffer normals = device().buffer(4 * count);
  compile_text(device(), random_kernels)
      .kernel("draw_shaped")
      .launch(Range::line(count), units, dice, normals);

  // A sample's distribution strays further than this from the true one once in a million (Kolmogorov).
  const double allowed = 2.7 / std::sqrt(count);
  const auto distance = [](std::vector<float> sample, const auto& share_below) {
    std::ranges::sort(sample);
    double worst = 0;
    for (int i = 0; i < std::ssize(sample); ++i) {
      worst = std::max(worst, std::abs(share_below(sample[i]) - (i + 0.5) / count));
    }
    return worst;
  };
  EXPECT_THAT(units.read<float>(count), testing::Each(testing::AllOf(testing::Ge(0), testing::Lt(1))));
  EXPECT_LT(distance(units.read<float>(count), [](double x) { return x; }), allowed);
  EXPECT_LT(distance(normals.read<float>(count), [](double x) { return std::erfc(-x * std::sqrt(0.5)) / 2; }),
            allowed);
  std::array<double, 6> shares{};
  for (const std::uint32_t face : dice.read<std::uint32_t>(count)) shares.at(face) += 1.0 / count;
  EXPECT_THAT(shares, testing::Each(testing::DoubleNear(1.0 / 6, allowed)));
}

TEST_P(RandomNumbers, ShuffleIsABijectionThatDependsOnItsKey) {
  const Kernel permute = compile_text(device(), random_kernels).kernel("permute");
  for (const std::uint32_t count : {1, 2, 3, 4, 5, 255, 256, 257, 70001}) {
    const auto shuffled = [&](std::uint32_t seed) {
      const Buffer out = device().buffer(count * sizeof(std::uint32_t));
      permute.launch(Range::line(count), count - 1, seed, out);
      return out.read<std::uint32_t>(count);
    };
    std::vector<std::uint32_t> values = shuffled(1);
    EXPECT_TRUE(count < 100 || values != shuffled(2)) << count;
    std::vector<std::uint32_t> in_order(count);
    std::iota(in_order.begin(), in_order.end(), 0);
    std::ranges::sort(values);
    EXPECT_EQ(values, in_order);
  }
}

class Curand : public OnEachDevice {};
INSTANTIATE_TEST_SUITE_P(Each, Curand, testing::Values("cuda"),
                         [](const auto& instance) { return instance.param; });

TEST_P(Curand, GivesTheSameNumbersInAKernel) {
  const Program ours = compile_text(device(), random_kernels);
  const Program theirs = compile_text(device(), curand_kernel);
  for (const Stream& stream : streams) {
    EXPECT_EQ(draw(device(), ours, stream, draws), draw(device(), theirs, stream, draws));
  }
}

TEST(Nvrtc, CompilesTheKernelThatCallsCurand) {
  if (!why_no_nvrtc().empty()) GTEST_SKIP() << why_no_nvrtc();
  EXPECT_EQ(nvrtc_errors(Source().append("test.cl", curand_kernel)), "");
}

}  // namespace
}  // namespace myxo::test
