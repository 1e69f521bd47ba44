#include "compute/slicer.hpp"

#include <algorithm>

namespace myxo {

void Slicer::start_afresh() {
  size_ = least_;
  last_.reset();
}

void Slicer::learn() {
  constexpr double aim_milliseconds = 50;
  // A small slice may not be typical of the rest, so slices grow by at most this factor at a time.
  constexpr double most_growth = 16;
  if (!last_) return;
  const double growth = std::min(most_growth, aim_milliseconds / last_->milliseconds());
  size_ = std::max(least_, static_cast<std::uint64_t>(growth * static_cast<double>(last_items_)));
  last_.reset();
}

void Slicer::run(std::uint32_t rows, std::uint64_t width, const Launch& launch) {
  const std::uint64_t items = rows * width;
  learn();
  // Timing makes the host wait for the device, so work that is far inside the limit is seldom timed.
  if (items <= least_ || (items <= size_ / 8 && ++untimed_ % 32 != 0)) {
    launch(0, rows, false);
    return;
  }
  for (std::uint32_t first = 0; first < rows;) {
    learn();
    const std::uint64_t slices = (((rows - first) * width) + size_ - 1) / size_;
    const auto count = static_cast<std::uint32_t>((rows - first + slices - 1) / slices);
    last_ = launch(first, count, true);
    last_items_ = count * width;
    first += count;
  }
}

}  // namespace myxo
