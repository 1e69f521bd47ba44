#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace myxo {

// Where some input came from: a file and a line, a whole file, or a flag such as "--set reach=9".
struct Place {
  std::string file;
  int line = 0;
};

// The one error type. The command line turns it into an exit status, and the window into a message.
class Error : public std::runtime_error {
 public:
  // The user can mend it by changing a file or a flag.
  static Error input(const Place& place, const std::string& cause, const std::string& advice = {});
  static Error failure(const std::string& cause, const std::string& advice = {});
  // A failure of a system call, explained by errno.
  static Error system(const std::string& action);

  bool is_bad_input() const { return bad_input_; }

 private:
  Error(bool bad_input, const std::string& message) : std::runtime_error(message), bad_input_(bad_input) {}

  bool bad_input_;
};

}  // namespace myxo
