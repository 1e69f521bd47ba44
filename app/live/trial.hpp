#pragma once

#include <chrono>
#include <future>

#include "base/process.hpp"
#include "sim/simulation.hpp"

namespace myxo {

// How the two processes of a trial talk. The child prints these words, each with what follows it, and ends
// every one with a zero byte.
namespace trial_words {

constexpr const char* flag = "--trial";     // The child's first argument.
constexpr const char* set = "set";          // An argument, before a name, the file's value and the user's.
constexpr const char* load = "load";        // An argument, before a name and a file.
constexpr const char* running = "running";  // Before what it is about to run. The rules have compiled.
constexpr const char* refused = "refused";  // Before a file, a line and a cause.
constexpr const char* timed_out = "timed out";
constexpr const char* passed = "passed";

}  // namespace trial_words

// Makes new rules ready to run here, without holding up the caller. A child process runs them first, since
// nothing can stop a kernel that never ends. A thread meanwhile compiles them into
// the device's cache.
class Trial {
 public:
  // `program` is Myxo itself, even if its file has since been replaced.
  explicit Trial(Device& device, std::string program = "/proc/self/exe");
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() { cancel(); }

  // Takes the place of any trial under way. `present` are the values that the rules will take over.
  void start(const Scene& scene, const std::string& rules_file, const Parameters& present);
  void cancel();
  // Returns true once the rules have passed and are compiled, and throws an Error if they have failed.
  // Either ends the trial.
  bool has_passed();

 private:
  bool child_has_passed();
  bool has_compiled();

  Device& device_;
  std::string program_;
  Scene scene_;
  std::string rules_file_;
  std::chrono::steady_clock::time_point began_;
  std::unique_ptr<Process> child_;
  // A compiler cannot be interrupted, so what is cancelled stays here until it has ended.
  std::vector<std::unique_ptr<Process>> killed_;
  std::future<void> compiling_;
  bool compiling_is_current_ = false;
  bool child_has_compiled_ = false;
};

}  // namespace myxo
