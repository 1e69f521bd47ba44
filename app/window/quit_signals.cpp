#include "app/window/quit_signals.hpp"

#include <GLFW/glfw3.h>
#include <semaphore.h>

#include <csignal>

namespace myxo {
namespace {

// A signal's handler can reach nothing but a static.
sem_t& signal_semaphore() {
  static sem_t semaphore;
  return semaphore;
}

// A signal that is ignored, as under nohup, stays so.
void handle_quit_signals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action = {};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

// An idle window sleeps inside GLFW, which another thread may wake but a signal's handler may not.
QuitSignals::QuitSignals(Shell& shell) {
  sem_init(&signal_semaphore(), 0, 0);
  waiter_ = std::thread([&shell] {
    while (sem_wait(&signal_semaphore()) != 0) continue;
    shell.close();
    glfwPostEmptyEvent();
  });
  handle_quit_signals([](int /*signal*/) { sem_post(&signal_semaphore()); });
}

QuitSignals::~QuitSignals() {
  handle_quit_signals(SIG_DFL);
  sem_post(&signal_semaphore());
  waiter_.join();
}

}  // namespace myxo
