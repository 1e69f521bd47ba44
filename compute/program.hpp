#pragma once

#include "compute/kernel.hpp"

namespace myxo {

// Compiled kernels. Copies share the code, and a Kernel may outlive its Program.
class Program {
 public:
  // Returns a program that is not `compiled()` if the source has errors, which `log()` then lists.
  Program(backend::Driver& driver, const std::string& source, std::shared_ptr<Stopwatch> stopwatch);

  // The same program, on a member of a Batch.
  Program(const Program& original, backend::Driver& member, const std::string& source,
          std::shared_ptr<Stopwatch> stopwatch);

  bool compiled() const { return module_ != nullptr; }
  const std::string& log() const { return log_; }

  Kernel kernel(const std::string& name) const;

 private:
  void measure_structs(backend::Driver& driver, const std::vector<KernelParameter*>& structs);

  std::shared_ptr<backend::Module> module_;
  std::shared_ptr<std::map<std::string, Signature>> signatures_;
  std::string log_;
  std::size_t local_memory_;
  std::shared_ptr<Stopwatch> stopwatch_;
};

}  // namespace myxo
