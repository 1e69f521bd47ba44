#include "compute/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace myxo {
namespace {

// The layout that the kernel function store_tally writes.
struct StoredTally {
  std::array<std::int64_t, 32> bins;
  std::uint64_t hash;
  std::uint64_t least_bits;
  std::uint64_t most_bits;
};

constexpr std::size_t merged_count = 64;

float as_float(std::uint64_t bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

Totals add_up(const std::vector<StoredTally>& tallies) {
  Totals totals{.least = HUGE_VALF, .most = -HUGE_VALF};
  decltype(StoredTally::bins) bins{};
  for (const StoredTally& tally : tallies) {
    for (std::size_t i = 0; i < bins.size(); ++i) bins[i] += tally.bins[i];
    totals.hash += tally.hash;
    totals.least = std::min(totals.least, as_float(tally.least_bits));
    totals.most = std::max(totals.most, as_float(tally.most_bits));
  }
  // A float is its 24-bit integer times 2^(exponent - 150). Large bins go first, so that they can cancel.
  for (int i = static_cast<int>(bins.size()) - 1; i >= 0; --i) {
    totals.sum += std::ldexp(static_cast<double>(bins[i]), 8 * i - 150);
  }
  return totals;
}

}  // namespace

Tallier::Tallier(Device& device)
    : device_(device), merged_(device.buffer(merged_count * sizeof(StoredTally))) {
  const Program program = device.compile("compute/tally_plane.cl");
  tally_plane_ = program.kernel("tally_plane");
  merge_ = program.kernel("merge_tallies");
}

Range Tallier::range(std::size_t width, std::size_t height) const {
  // A CPU wants each item to walk along rows; a GPU wants neighbouring items on neighbouring cells.
  if (device_.info().is_cpu)
    return {1, std::clamp<std::size_t>(width * height / 4096, 1, std::min<std::size_t>(height, 128)), 1, 1};
  // Each item stores a whole tally, so it should have many things to count.
  const std::size_t columns =
      std::bit_floor(std::clamp<std::size_t>(width / 16, 64, 65536 / std::min<std::size_t>(height, 256)));
  return {columns,
          std::clamp<std::size_t>(width * height / (16 * columns), 1, std::min<std::size_t>(height, 256)), 64,
          1};
}

Totals Tallier::tally(const Plane& plane) {
  return tally(plane.width, plane.height, [&](const Range& items, const Buffer& tallies) {
    tally_plane_.launch(items, *plane.buffer, static_cast<int>(plane.type), plane.first, plane.width,
                        plane.height, plane.pitch, tallies);
  });
}

Totals Tallier::tally(std::size_t width, std::size_t height, const Launch& launch) {
  if (width == 0 || height == 0) return {};
  const Range items = range(width, height);
  const std::size_t count = items.x * items.y;
  if (tallies_.size() < count * sizeof(StoredTally)) device_.resize(tallies_, count * sizeof(StoredTally));
  launch(items, tallies_);
  if (count == 1) return add_up(tallies_.read<StoredTally>(1));
  const std::size_t rows = std::clamp<std::size_t>(count / 64, 1, merged_count);
  merge_.launch({64, rows, 64, 1}, tallies_, static_cast<std::uint32_t>(count), merged_);
  return add_up(merged_.read<StoredTally>(rows));
}

std::uint64_t combine_hash(std::uint64_t hash, std::uint64_t value) {
  hash = (std::rotl(hash, 27) + value + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9;
  return hash ^ (hash >> 31);
}

std::string in_hex(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace myxo
