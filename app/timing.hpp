#pragma once

#include <chrono>

#include "base/median.hpp"

namespace myxo {

double seconds_for(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_seconds(std::size_t runs, const auto& work) {
  std::vector<double> times(runs);
  for (double& time : times) time = seconds_for(work);
  return median(times);
}

}  // namespace myxo
