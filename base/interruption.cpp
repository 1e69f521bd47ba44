#include "base/interruption.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>

namespace myxo {
namespace {

// When the first signal came, in milliseconds, or 0. A signal's handler can reach nothing but a static.
std::atomic<std::int64_t>& noted_at() {
  static constinit std::atomic<std::int64_t> time = 0;
  return time;
}

std::atomic<void (*)()>& waker() {
  static constinit std::atomic<void (*)()> wake = nullptr;
  return wake;
}

// One request often arrives twice, as `timeout` signals both a program and its group. So only a later one
// counts as a second. A closed terminal and a limit on processor time repeat their signals by themselves.
void note_signal(int signal) {
  constexpr std::int64_t echo_milliseconds = 500;
  const auto now = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  std::int64_t first = 0;
  if (noted_at().compare_exchange_strong(first, now)) {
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
  noted_at() = 0;
  // A write to a closed pipe, or past the limit on a file's size, then fails as any other write does.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  handle_all(note_signal);
}

Interruption::~Interruption() {
  handle_all(SIG_DFL);
}

bool Interruption::is_requested() {
  return noted_at() != 0;
}

}  // namespace myxo
