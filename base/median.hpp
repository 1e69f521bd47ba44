#pragma once

#include <algorithm>
#include <vector>

namespace myxo {

// The upper one of an even number, and 0 of none.
inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

}  // namespace myxo
