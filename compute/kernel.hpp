#pragma once

#include <array>

#include "compute/signature.hpp"
#include "compute/stopwatch.hpp"

namespace myxo {

// One launch, which can be waited for and timed by the device's own clock.
class Event {
 public:
  explicit Event(std::shared_ptr<backend::Timing> timing) : timing_(std::move(timing)) {}

  void wait() const;
  // Waits first.
  double milliseconds() const;

 private:
  std::shared_ptr<backend::Timing> timing_;  // Null for a launch that is not timed, or has no items.
};

// A function on the device. Launches join the device's queue and return at once.
// Arguments of the wrong count, type or size are an Error that names the kernel and the argument.
class Kernel {
 public:
  Kernel() = default;
  Kernel(std::string name, Signature signature, std::unique_ptr<backend::Function> function,
         std::size_t local_memory, std::shared_ptr<Stopwatch> stopwatch);

  const std::string& name() const { return name_; }
  std::size_t argument_count() const { return signature_.size(); }
  std::size_t largest_work_group() const { return largest_group_; }

  template <class... Values>
  void launch(const Range& range, const Values&... values) const {
    launch_with_list(range, std::array<Argument, sizeof...(Values)>{Argument(values)...}, false);
  }

  template <class... Values>
  [[nodiscard]] Event launch_with_event(const Range& range, const Values&... values) const {
    return launch_with_list(range, std::array<Argument, sizeof...(Values)>{Argument(values)...}, true);
  }

  // Gives the index of the argument for each of the kernel's parameters, by its name. Any others are ignored.
  std::vector<std::size_t> match(std::span<const NamedArgument> offered) const;
  Event launch_with_list(const Range& range, std::span<const Argument> arguments, bool timed = false) const;

 private:
  void check_count(std::size_t count) const;
  void check_argument(std::size_t index, const Argument& argument) const;

  std::string name_;
  Signature signature_;
  std::unique_ptr<backend::Function> function_;
  std::size_t largest_group_ = 0;
  std::size_t local_memory_ = 0;
  std::shared_ptr<Stopwatch> stopwatch_;
};

}  // namespace myxo
