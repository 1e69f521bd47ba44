#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace myxo {

// Another program, found on PATH and started with no shell. What it prints goes to temporary files, so it
// never has to wait for a reader.
class Process {
 public:
  // Ctrl-C in a terminal reaches a whole process group. A process in its own group is left to finish its
  // work.
  enum class Group : unsigned char { shared, own };

  // If the program cannot be started, the Error includes `advice`.
  Process(std::vector<std::string> command, const std::string& advice, Group group = Group::shared);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  // Waits for the program to end.
  ~Process();

  // Writes to the program's standard input. Returns false if it has stopped reading.
  bool write(std::span<const std::byte> bytes);
  // Sends on what `write` has buffered.
  void flush() { std::fflush(input_.get()); }
  bool has_ended();
  // Sends SIGTERM.
  void stop();
  // Sends SIGKILL.
  void kill();
  // Closes its input and returns its exit status, which is -1 if a signal ended it.
  int wait();

  std::string output() const;
  // The last whole line of its output, for a program that reports as it goes.
  std::string latest_line() const;
  // The start of what it wrote to its standard error.
  std::string errors() const;
  // Returns a message that says that the program stopped, and quotes its standard error.
  std::string failure() const;

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  void collect(int options);

  std::string name_;
  File input_{nullptr, std::fclose};
  File output_{std::tmpfile(), std::fclose};
  File errors_{std::tmpfile(), std::fclose};
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace myxo
