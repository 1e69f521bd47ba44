#pragma once

#include <map>
#include <vector>

#include "compute/backend.hpp"

namespace myxo {

// Times are in milliseconds, by the device's own clock.
struct Profile {
  std::map<std::string, double> kernels;  // The total time of each kernel's launches.
  double longest_launch = 0;
  std::size_t launches = 0;
};

// Times every launch on a device while it runs.
class Stopwatch {
 public:
  void start() { is_running_ = true; }
  bool is_running() const { return is_running_; }
  void add(const std::string& kernel, std::shared_ptr<backend::Timing> timing);
  // Waits for the launches.
  Profile stop();

 private:
  bool is_running_ = false;
  std::vector<std::pair<std::string, std::shared_ptr<backend::Timing>>> laps_;
};

}  // namespace myxo
