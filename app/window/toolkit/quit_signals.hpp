#pragma once

#include <optional>
#include <thread>

#include "app/window/toolkit/native_window.hpp"
#include "base/interruption.hpp"

namespace myxo {

// While this exists, a signal to quit closes the window as its close button would, so that unsaved work is
// kept.
class QuitSignals {
 public:
  explicit QuitSignals(NativeWindow& window);
  QuitSignals(const QuitSignals&) = delete;
  QuitSignals& operator=(const QuitSignals&) = delete;
  ~QuitSignals();

 private:
  std::thread waiter_;
  std::optional<Interruption> interruption_;
};

}  // namespace myxo
