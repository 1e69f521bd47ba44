#include "compute/stopwatch.hpp"

#include <algorithm>
#include <utility>

namespace myxo {

void Stopwatch::add(const std::string& kernel, std::shared_ptr<backend::Timing> timing) {
  laps_.emplace_back(kernel, std::move(timing));
}

Profile Stopwatch::stop() {
  is_running_ = false;
  Profile profile{.launches = laps_.size()};
  for (const auto& [kernel, timing] : std::exchange(laps_, {})) {
    timing->wait();
    const double milliseconds = timing->milliseconds();
    profile.kernels[kernel] += milliseconds;
    profile.longest_launch = std::max(profile.longest_launch, milliseconds);
  }
  return profile;
}

}  // namespace myxo
