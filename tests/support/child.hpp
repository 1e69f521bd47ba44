#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/temporary_folder.hpp"

namespace myxo::test {

// Asks until the answer is yes, or until so long has passed that even a loaded machine would have got there.
bool eventually(const std::function<bool()>& condition, double seconds = 30);

// A program from PATH that is ended, if it still runs, when this is destroyed.
class Child {
 public:
  // An empty `display` means none at all.
  Child(std::vector<std::string> arguments, const std::string& display, const Path& folder = ".");
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  pid_t id() const { return id_; }
  // Nothing while it runs.
  std::optional<int> exit_status();
  // Waits for it to end.
  std::optional<int> finish();
  // What it has written so far.
  std::string output() const;
  std::string errors() const;
  // Whether it sleeps, and has started no program that it may be waiting for, such as a linker.
  bool is_asleep() const;
  // Over all its threads.
  double cpu_seconds() const;

 private:
  TemporaryFolder logs_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

bool is_on_path(const std::string& program);

}  // namespace myxo::test
