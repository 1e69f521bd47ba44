#pragma once

#include <chrono>

#include "base/median.hpp"

namespace myxo {

using SteadyClock = std::chrono::steady_clock;

double seconds_for(const auto& work) {
  const auto start = SteadyClock::now();
  work();
  return std::chrono::duration<double>(SteadyClock::now() - start).count();
}

double median_seconds(std::size_t runs, const auto& work) {
  std::vector<double> times(runs);
  for (double& time : times) time = seconds_for(work);
  return median(times);
}

double median_milliseconds(const auto& work) {
  return 1e3 * median_seconds(5, work);
}

}  // namespace myxo
