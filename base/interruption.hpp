#pragma once

namespace myxo {

// While it lives, Ctrl-C, a polite kill or a closed terminal is only noted, so that a command can close its
// files and say so. A second Ctrl-C or kill ends the program at once.
class Interruption {
 public:
  // `wake` is called from the signal's handler, so it may do only what is safe there.
  explicit Interruption(void (*wake)() = nullptr);
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool has_come();
};

}  // namespace myxo
