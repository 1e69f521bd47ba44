#include "base/interruption.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>

namespace myxo {
namespace {

// The time of the first signal in milliseconds, or 0. It is static because a signal handler can reach nothing
// else.
std::atomic<std::int64_t>& first_signal_time() {
  static constinit std::atomic<std::int64_t> time = 0;
  return time;
}

std::atomic<void (*)()>& waker() {
  static constinit std::atomic<void (*)()> wake = nullptr;
  return wake;
}

// One request often arrives twice, since `timeout` signals both a program and its group, so only a later
// signal counts as a second request. SIGHUP and SIGXCPU never count, since they repeat by themselves.
void handle_signal(int signal) {
  constexpr std::int64_t echo_milliseconds = 500;
  const auto now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  std::int64_t first = 0;
  if (first_signal_time().compare_exchange_strong(first, now)) {
    if (const auto wake = waker().load()) wake();
    return;
  }
  if (now - first < echo_milliseconds || (signal != SIGINT && signal != SIGTERM)) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_all(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGXCPU}) std::signal(signal, handler);
  // `nohup` asks for a closed terminal to be ignored.
  if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

}  // namespace

Interruption::Interruption(void (*wake)()) {
  waker() = wake;
  first_signal_time() = 0;
  // A write to a closed pipe, or past the limit on a file's size, then fails as any other write does.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  handle_all(handle_signal);
}

Interruption::~Interruption() {
  handle_all(SIG_DFL);
}

bool Interruption::is_requested() {
  return first_signal_time() != 0;
}

}  // namespace myxo
