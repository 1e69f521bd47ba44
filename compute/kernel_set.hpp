#pragma once

#include <algorithm>

#include "compute/program.hpp"

namespace myxo {

// A program's kernels by name. Each is made ready when it is first asked for.
class KernelSet {
 public:
  explicit KernelSet(Program program) : program_(std::move(program)) {}

  const Kernel& operator[](const std::string& name) {
    const auto found = kernels_.find(name);
    return found != kernels_.end() ? found->second
                                   : kernels_.emplace(name, program_.kernel(name)).first->second;
  }

  // For kernels whose items do so little that starting small groups would take most of a GPU's time.
  template <class... Values>
  void launch_light(const std::string& name, std::size_t items, const Values&... values) {
    const Kernel& kernel = (*this)[name];
    kernel.launch({.x = items, .group_x = std::min<std::size_t>(512, kernel.largest_work_group())},
                  values...);
  }

 private:
  Program program_;
  std::map<std::string, Kernel> kernels_;
};

}  // namespace myxo
