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

void handle_all(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGXCPU}) std::signal(signal, handler);
  // `nohup` asks for a closed terminal to be ignored.
  if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

}  // namespace

Interruption::Interruption() {
  noted() = false;
  // A write to a closed pipe, or past the limit on a file's size, then fails as any other write does.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  handle_all([](int /*signal*/) {
    noted() = true;
    handle_all(SIG_DFL);
  });
}

Interruption::~Interruption() {
  handle_all(SIG_DFL);
}

bool Interruption::has_come() {
  return noted();
}

}  // namespace myxo
