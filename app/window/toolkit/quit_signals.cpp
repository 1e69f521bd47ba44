#include "app/window/toolkit/quit_signals.hpp"

#include <GLFW/glfw3.h>
#include <semaphore.h>

namespace myxo {
namespace {

// A signal's handler can reach nothing but a static.
sem_t& signal_semaphore() {
  static sem_t semaphore;
  return semaphore;
}

}  // namespace

// An idle window sleeps inside GLFW, which another thread may wake but a signal's handler may not.
QuitSignals::QuitSignals(NativeWindow& window) {
  sem_init(&signal_semaphore(), 0, 0);
  waiter_ = std::thread([&window] {
    while (sem_wait(&signal_semaphore()) != 0) continue;
    window.close();
    glfwPostEmptyEvent();
  });
  interruption_.emplace([] { sem_post(&signal_semaphore()); });
}

QuitSignals::~QuitSignals() {
  interruption_.reset();
  sem_post(&signal_semaphore());
  waiter_.join();
}

}  // namespace myxo
