#pragma once

#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace myxo {

// Where some input came from: a file and a line, a whole file, or a flag such as "--set reach=9".
struct Place {
  std::string file;
  int line = 0;
  int column = 0;  // Lines and columns count from 1, and are 0 if unknown.
};

// Returns "file:line:column: ", or as much of it as is known, to begin a message.
std::string prefix_for(const Place& place);

// The one error type. The command line turns it into an exit status, and the window into a message.
class Error : public std::runtime_error {
 public:
  // An error that the user can fix by changing a file or a flag.
  static Error input(const Place& place, const std::string& cause, const std::string& advice = {});
  static Error failure(const std::string& cause, const std::string& advice = {});
  // A failure of a system call, explained by errno.
  static Error system(const std::string& action);

  // One error that reports several mistakes in the input, each on lines of its own. There must be at least
  // one.
  static Error several(std::vector<Error> mistakes);
  // The same error, with another line after its message.
  Error followed_by(const std::string& line) const;

  bool is_bad_input() const { return bad_input_; }
  // The place with which the message begins. It is empty unless the error is bad input.
  const Place& place() const { return *place_; }
  const char* without_place() const;
  // The mistakes that were given to `several`, or else this error alone.
  std::vector<Error> mistakes() const { return mistakes_ ? *mistakes_ : std::vector{*this}; }

 private:
  Error(bool bad_input, const Place& place, const std::string& message);

  bool bad_input_;
  std::shared_ptr<const Place> place_;  // Shared, since copying an exception must not throw.
  std::shared_ptr<const std::vector<Error>> mistakes_;
};

}  // namespace myxo
