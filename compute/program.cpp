#include "compute/program.hpp"

#include "base/error.hpp"

namespace myxo {
namespace {

constexpr const char* measuring_kernel = "measure_structs";

// Only the device's compiler knows how large a struct is, so each program gets a kernel that tells.
std::string struct_measurer(const std::vector<KernelParameter*>& structs) {
  std::string code = fmt::format("KERNEL void {}(GLOBAL uint* sizes) {{\n", measuring_kernel);
  for (std::size_t i = 0; i < structs.size(); ++i) {
    code += fmt::format("  sizes[{}] = (uint)sizeof({});\n", i, structs[i]->type);
  }
  return code + "}\n";
}

}  // namespace

Program::Program(backend::Driver& driver, const std::string& source, std::shared_ptr<Stopwatch> stopwatch)
    : signatures_(std::make_shared<std::map<std::string, Signature>>(read_signatures(source))),
      local_memory_(driver.info().local_memory),
      stopwatch_(std::move(stopwatch)) {
  std::vector<KernelParameter*> structs;
  for (auto& [name, signature] : *signatures_) {
    for (KernelParameter& parameter : signature) {
      if (parameter.kind == Argument::Kind::value && parameter.size == 0) structs.push_back(&parameter);
    }
  }
  backend::Compiled result = driver.compile(source + struct_measurer(structs));
  module_ = std::move(result.module);
  log_ = std::move(result.log);
  if (compiled() && !structs.empty()) measure_structs(driver, structs);
}

Program::Program(const Program& original, backend::Driver& member, const std::string& source,
                 std::shared_ptr<Stopwatch> stopwatch)
    : module_(original.compiled() ? member.compile(source).module : nullptr),
      signatures_(original.signatures_),
      log_(original.log_),
      local_memory_(original.local_memory_),
      stopwatch_(std::move(stopwatch)) {}

void Program::measure_structs(backend::Driver& driver, const std::vector<KernelParameter*>& structs) {
  const std::size_t bytes = structs.size() * sizeof(std::uint32_t);
  const Buffer buffer(driver.allocate(bytes), bytes);
  module_->function(measuring_kernel)->launch({.group_x = 1}, std::array{Argument(buffer)}, false);
  const auto sizes = buffer.read<std::uint32_t>(structs.size());
  for (std::size_t i = 0; i < structs.size(); ++i) structs[i]->size = sizes[i];
}

Kernel Program::kernel(const std::string& name) const {
  const auto signature = signatures_->find(name);
  if (!compiled() || signature == signatures_->end()) {
    throw Error::failure(fmt::format("the program has no kernel named {}", name));
  }
  return {name, signature->second, module_->function(name), local_memory_, stopwatch_};
}

}  // namespace myxo
