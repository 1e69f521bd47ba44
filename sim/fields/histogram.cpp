#include "sim/fields/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace myxo {

Histogram histogram_of(Device& device, Tallier& tallier, const Plane& plane) {
  constexpr int most_bars = 64;  // As in histogram.cl.
  const Totals totals = tallier.tally(plane);
  Histogram histogram{totals.least, totals.most, plane.type != ElementType::float32, "cells"};
  int stride = 0;
  int bars = most_bars;
  if (histogram.is_whole) {
    const double values = histogram.high - histogram.low + 1;
    stride = static_cast<int>(std::ceil(values / most_bars));
    bars = static_cast<int>(std::ceil(values / stride));
    histogram.high = histogram.low + (static_cast<double>(stride) * bars);
  } else if (histogram.high == histogram.low) {
    histogram.high += std::max(1.0, std::abs(histogram.low));
  }

  // A CPU wants each item to walk along rows, and a GPU wants neighbouring items on neighbouring cells.
  const std::size_t rows = std::min(plane.height, 256);
  const Range range = device.info().is_cpu ? Range{1, rows, 1, 1} : Range{256, rows, 64, 1};
  const Buffer counts = device.buffer(rows * bars * sizeof(std::uint32_t));
  device.compile("sim/fields/histogram.cl")
      .kernel("count_bars")
      .launch(range, *plane.buffer, plane.first, plane.width, plane.height, plane.pitch, totals.least,
              static_cast<float>(histogram.high - histogram.low), stride, bars, counts);
  const std::vector<std::uint32_t> parts = counts.read<std::uint32_t>(rows * bars);
  histogram.counts.resize(bars);
  for (std::size_t i = 0; i < parts.size(); ++i) histogram.counts[i % bars] += parts[i];
  return histogram;
}

}  // namespace myxo
