#include "app/interruption.hpp"

#include <atomic>
#include <csignal>

namespace myxo {
namespace {

// A signal's handler can reach nothing but a static.
std::atomic<bool>& noted() {
  static constinit std::atomic<bool> flag = false;
  return flag;
}

void handle_both(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

}  // namespace

Interruption::Interruption() {
  noted() = false;
  handle_both([](int /*signal*/) {
    noted() = true;
    handle_both(SIG_DFL);
  });
}

Interruption::~Interruption() {
  handle_both(SIG_DFL);
}

bool Interruption::has_come() {
  return noted();
}

}  // namespace myxo
