#pragma once

#include <thread>

#include "app/window/shell.hpp"

namespace myxo {

// While it lives, Ctrl-C, a polite kill or the loss of the terminal closes the window as its close button
// would, so that unsaved work is kept. The same signal again ends the program at once.
class QuitSignals {
 public:
  explicit QuitSignals(Shell& shell);
  QuitSignals(const QuitSignals&) = delete;
  QuitSignals& operator=(const QuitSignals&) = delete;
  ~QuitSignals();

 private:
  std::thread waiter_;
};

}  // namespace myxo
