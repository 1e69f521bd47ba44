#pragma once

#include <chrono>
#include <future>

#include "base/process.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// The words with which the two processes of a trial talk. The child ends each word that it prints with a zero
// byte.
namespace trial_protocol {

// The child's first argument, before the device. The others come on its standard input, after their number.
constexpr const char* flag = "--trial";
// An argument, followed by a name, the file's value and the user's value.
constexpr const char* set = "set";
constexpr const char* load = "load";  // An argument, followed by a name and a file.
// Followed by the stage that is about to run. The rules have compiled.
constexpr const char* running = "running";
constexpr const char* refused = "refused";  // Followed by a file, a line and a cause.
constexpr const char* timed_out = "timed out";
constexpr const char* passed = "passed";

}  // namespace trial_protocol

// Checks and compiles new rules without blocking the caller. A child process runs them first, since nothing
// can stop a kernel that never ends. Meanwhile a thread compiles them into the device's cache.
class Trial {
 public:
  // `program` is Myxo itself, even if its file has since been replaced.
  explicit Trial(Device& device, std::string program = "/proc/self/exe");
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  // Starts the next trial's process ahead of time. On a GPU, opening the device takes longer than all the
  // rest.
  void prepare();
  // Replaces any trial that is under way. The new rules are tried with the `present` values of the
  // parameters.
  void start(const Scene& scene, const std::string& rules_file, const Parameters& present);
  void cancel();
  // Returns true once the rules have passed and are compiled, and throws an Error if they have failed.
  // Either ends the trial.
  bool has_passed();
  std::string progress() const;

 private:
  std::unique_ptr<Process> start_child() const;
  bool child_has_passed();
  bool has_compiled();

  Device& device_;
  std::string program_;
  Scene scene_;
  std::string rules_file_;
  std::chrono::steady_clock::time_point began_;
  std::unique_ptr<Process> child_;
  std::unique_ptr<Process> next_child_;
  // A compiler cannot be interrupted, so a cancelled child or thread stays here until it has ended.
  std::vector<std::unique_ptr<Process>> killed_;
  std::future<void> compiling_;
  bool compiling_is_current_ = false;
  bool child_has_compiled_ = false;
};

}  // namespace myxo
