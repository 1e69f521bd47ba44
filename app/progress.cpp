#include "app/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace myxo {

Progress::Progress(std::string unit, std::uint64_t total)
    : unit_(std::move(unit)), total_(total), on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (last_shown_ != start_) std::fputs("\r\033[K", stderr);
}

void Progress::show(std::uint64_t done) {
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || done == 0 || now - last_shown_ < std::chrono::milliseconds(250)) return;
  last_shown_ = now;
  if (total_ == endless) {
    fmt::print(stderr, "\r\033[K{} {}", unit_, done);
    return;
  }
  const double each = std::chrono::duration<double>(now - start_).count() / static_cast<double>(done);
  fmt::print(stderr, "\r\033[K{} {} of {}, {:.0f} s left", unit_, done, total_,
             each * static_cast<double>(total_ - done));
}

}  // namespace myxo
