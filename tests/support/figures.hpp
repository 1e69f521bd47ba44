#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace myxo::test {

// `figure` takes a setting such as "seed=3".
double median_over_seeds(int seeds, const auto& figure) {
  std::vector<double> figures;
  for (int seed = 1; seed <= seeds; ++seed) figures.push_back(figure(fmt::format("seed={}", seed)));
  std::ranges::sort(figures);
  const double median = figures[seeds / 2];
  fmt::print("median {:.4g}, from {:.4g} to {:.4g}\n", median, figures.front(), figures.back());
  return median;
}

}  // namespace myxo::test
