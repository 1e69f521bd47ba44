#pragma once

namespace myxo {

// While this object lives, SIGINT, SIGTERM, SIGHUP and SIGXCPU only set a flag, so that a command can close
// its files and say so. A second SIGINT or SIGTERM ends the program at once.
class Interruption {
 public:
  // The signal handler calls `wake`, which must therefore be async-signal-safe.
  explicit Interruption(void (*wake)() = nullptr);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool is_requested();
};

}  // namespace myxo
