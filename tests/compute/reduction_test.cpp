#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "compute/scan.hpp"
#include "compute/tally.hpp"
#include "tests/support/helpers.hpp"

namespace myxo::test {
namespace {

// Lays `cells` out in rows with gaps, and fills the gaps with a value that would spoil every total.
template <class Element>
Totals tally_padded(Device& device, ElementType type, const std::vector<Element>& cells, int width, int gap) {
  const int height = static_cast<int>(cells.size()) / width;
  const std::size_t pitch = width + gap;
  const std::size_t first = gap;
  std::vector<Element> stored(first + pitch * height, std::numeric_limits<Element>::max());
  for (std::size_t i = 0; i < cells.size(); ++i) stored[first + i / width * pitch + i % width] = cells[i];
  const Buffer buffer = device.buffer_of(stored);
  return Tallier(device).tally({&buffer, type, first, width, height, width + gap});
}

// SplitMix64's finaliser of each cell that is not zero, with its index in the upper half, added up.
template <class Element>
std::uint64_t reference_hash(const std::vector<Element>& cells) {
  std::uint64_t hash = 0;
  for (std::uint64_t i = 0; i < cells.size(); ++i) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &cells[i], sizeof(Element));
    if (bits == 0) continue;
    bits |= i << 32;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    hash += bits ^ (bits >> 31);
  }
  return hash;
}

// `make` must turn random words into values that a double can add up without rounding.
template <class Make>
void expect_reference_totals(Device& device, ElementType type, const Make& make) {
  for (const auto& [width, height] : {std::pair{1, 1}, {7, 3}, {1, 300}, {2100, 2}, {131, 259}}) {
    SCOPED_TRACE(fmt::format("{}x{}", width, height));
    std::vector<decltype(make(0U))> cells;
    for (const std::uint32_t word : random_words(static_cast<std::size_t>(width) * height, width)) {
      cells.push_back(word % 5 == 0 ? 0 : make(word));
    }
    const Totals totals = tally_padded(device, type, cells, width, 5);
    EXPECT_EQ(totals.sum, std::accumulate(cells.begin(), cells.end(), 0.0));
    EXPECT_EQ(totals.least, static_cast<float>(std::ranges::min(cells)));
    EXPECT_EQ(totals.most, static_cast<float>(std::ranges::max(cells)));
    EXPECT_EQ(totals.hash, reference_hash(cells));
  }
}

MYXO_ON_EACH_DEVICE(Reductions);

TEST_P(Reductions, ScanMatchesTheStandardLibraryAndLeavesTheRestAlone) {
  Scan scan(device());
  for (const std::uint32_t count : {70001, 0, 1, 15, 16, 17, 256, 257, 4097, 2}) {
    std::vector<std::uint32_t> values = random_words(count + 3, count);
    Buffer buffer = device().buffer_of(values);
    scan.run(buffer, count);
    const std::vector<std::uint32_t> input = values;
    std::exclusive_scan(input.begin(), input.begin() + count, values.begin(), 0U);
    EXPECT_EQ(buffer.read<std::uint32_t>(values.size()), values) << count << " values";
  }
}

TEST_P(Reductions, FloatsAreTalliedExactly) {
  expect_reference_totals(device(), ElementType::float32, [](std::uint32_t word) {
    return std::ldexp(static_cast<float>(static_cast<int>(word) >> 8), static_cast<int>(word % 12) - 20);
  });
}

TEST_P(Reductions, IntegersAreTalliedExactly) {
  expect_reference_totals(device(), ElementType::int32,
                          [](std::uint32_t word) { return static_cast<int>(word); });
}

TEST_P(Reductions, BytesAreTalliedExactly) {
  expect_reference_totals(device(), ElementType::uint8,
                          [](std::uint32_t word) { return static_cast<std::uint8_t>(word % 200); });
}

TEST_P(Reductions, HugeTermsCancelInAnyOrderWithoutSwallowingSmallOnes) {
  std::vector<float> cells;
  for (const std::uint32_t word : random_words(1000, 1)) {
    const float huge = std::ldexp(static_cast<float>(word), static_cast<int>(word % 90));
    cells.insert(cells.end(), {huge, 0x1p-40F, -huge});
  }
  EXPECT_EQ(tally_padded(device(), ElementType::float32, cells, 10, 0).sum, 1000 * 0x1p-40);
  std::ranges::sort(cells);
  EXPECT_EQ(tally_padded(device(), ElementType::float32, cells, 1000, 3).sum, 1000 * 0x1p-40);
}

TEST_P(Reductions, TheSignOfAZeroExtremeDoesNotDependOnWhichZeroComesFirst) {
  for (const std::vector<float>& cells : {std::vector{0.0F, -0.0F}, std::vector{-0.0F, 0.0F}}) {
    const Totals totals = tally_padded(device(), ElementType::float32, cells, 2, 0);
    EXPECT_FALSE(std::signbit(totals.least));
    EXPECT_FALSE(std::signbit(totals.most));
  }
}

TEST(CombinedHash, DependsOnTheOrderOfItsValuesAndOnZeros) {
  EXPECT_NE(combine_hash(combine_hash(0, 1), 2), combine_hash(combine_hash(0, 2), 1));
  EXPECT_NE(combine_hash(combine_hash(0, 0), 0), combine_hash(0, 0));
}

}  // namespace
}  // namespace myxo::test
