#pragma once

#include <algorithm>
#include <vector>

namespace myxo {

// Of an even count of values, this returns the upper of the middle two. Of no values, it returns 0.
inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

}  // namespace myxo
