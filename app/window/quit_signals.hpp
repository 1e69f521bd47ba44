#pragma once

#include <optional>
#include <thread>

#include "app/window/shell.hpp"
#include "base/interruption.hpp"

namespace myxo {

// While it lives, an Interruption closes the window as its close button would, so that unsaved work is kept.
class QuitSignals {
 public:
  explicit QuitSignals(Shell& shell);
  QuitSignals(const QuitSignals&) = delete;
  QuitSignals& operator=(const QuitSignals&) = delete;
  ~QuitSignals();

 private:
  std::thread waiter_;
  std::optional<Interruption> interruption_;
};

}  // namespace myxo
