#pragma once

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

 private:
  Program program_;
  std::map<std::string, Kernel> kernels_;
};

}  // namespace myxo
