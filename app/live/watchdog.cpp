#include "app/live/watchdog.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>
#include <thread>

namespace myxo {
namespace {

constexpr int poll_milliseconds = 50;

struct Clocks {
  std::chrono::steady_clock::time_point wall = std::chrono::steady_clock::now();
  std::clock_t processor = std::clock();
  long child_page_faults = 0;  // This changes whenever a child process has ended.

  Clocks() {
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    child_page_faults = children.ru_minflt;
  }
};

}  // namespace

Watchdog::Watchdog(const Device& device, std::function<void()> expire)
    : device_(device), expire_(std::move(expire)) {
  std::thread([this] { watch(); }).detach();
}

void Watchdog::watch() {
  double allowed = std::numeric_limits<double>::infinity();
  double used = 0;
  for (Clocks before; used <= allowed;) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, poll_milliseconds) > 0) _exit(1);

    const Clocks after;
    const double waited = std::chrono::duration<double>(after.wall - before.wall).count();
    const double worked = static_cast<double>(after.processor - before.processor) / CLOCKS_PER_SEC;
    // On a busy CPU, time that went to other programs is not the rules' fault.
    if (!device_.is_compiling()) used += device_.info().is_cpu ? std::min(waited, worked) : waited;
    // PoCL compiles each kernel again at its first launch, and the only sign of that is the linker it runs.
    if (after.child_page_faults != before.child_page_faults) used = 0;
    if (const double fresh = allowance_.exchange(0); fresh > 0) {
      allowed = fresh;
      used = 0;
    }
    before = after;
  }
  expire_();
}

}  // namespace myxo
