#include "compute/batch/merged_source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "compute/signature.hpp"

namespace myxo {
namespace {

// Only the device's compiler knows the size of a struct, so it works out where each argument lies.
std::string merged_kernel(const std::string& name, const Signature& signature) {
  std::string places;
  std::vector<std::string> arguments;
  for (const KernelParameter& parameter : signature) {
    const std::size_t i = arguments.size();
    if (parameter.kind == Argument::Kind::buffer) {
      places += fmt::format("const uint at{0} = end{0}, end{1} = at{0} + 1;\n", i, i + 1);
      arguments.push_back(fmt::format("({})batch_block(memory, call[at{}])", parameter.declared_type, i));
    } else {
      places += fmt::format(
          "const uint at{0} = BATCH_ALIGNED(end{0}, sizeof({2})), end{1} = at{0} + (sizeof({2}) + 3) / 4;\n",
          i, i + 1, parameter.type);
      arguments.push_back(fmt::format("*(GLOBAL const {}*)(call + at{})", parameter.type, i));
    }
  }
  return fmt::format(
      "KERNEL void {}(BATCH_PARAMETERS) {{\nGLOBAL const uint* call = batch_call(calls, first);\n"
      "if (group_x() >= call[0]) return;\nconst uint end0 = 1;\n{}{}({});\n}}\n",
      merged_name(name), places, name, join(arguments, ", "));
}

}  // namespace

Source merged_source(const std::string& source) {
  std::string kernels =
      "#define BATCH_ALIGNED(word, bytes) (bytes % 16 == 0 ? (word + 3) / 4 * 4 : bytes % 8 == 0 ? (word + "
      "1) / 2 "
      "* 2 : word)\n";
  for (const auto& [name, signature] : read_signatures(source)) {
    if (std::ranges::all_of(signature,
                            [](const KernelParameter& it) { return it.kind <= Argument::Kind::buffer; }))
      kernels += merged_kernel(name, signature);
  }
  Source merged("compute/batch/call.cl");
  return merged.append("program", replace_all(source, "KERNEL void ", "FUNCTION void "))
      .append("merged", kernels);
}

}  // namespace myxo
