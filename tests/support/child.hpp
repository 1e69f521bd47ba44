#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/temporary_folder.hpp"

namespace myxo::test {

// Polls until the condition holds, or until a timeout that is long enough for a heavily loaded machine.
bool eventually(const std::function<bool()>& condition, double seconds = 30);

// A program from PATH that is ended, if it still runs, when this is destroyed.
class Child {
 public:
  // An empty `display` means that the program has no display.
  Child(std::vector<std::string> arguments, const std::string& display, const Path& folder = ".");
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t id() const { return id_; }
  // Returns nothing while the program runs.
  std::optional<int> exit_status();
  // Waits for the program to end.
  std::optional<int> finish();
  // What the program has written so far.
  std::string output() const;
  std::string errors() const;
  // Whether the program sleeps, and has no child that it may be waiting for, such as a linker.
  bool is_asleep() const;
  // The sum over all the program's threads.
  double cpu_seconds() const;

 private:
  TemporaryFolder logs_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

bool is_on_path(const std::string& program);

}  // namespace myxo::test
