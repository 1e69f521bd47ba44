#include "sim/agents/rules.hpp"

#include "sim/agents/rule_source.hpp"

namespace myxo {
namespace {

const char* cause_of(unsigned kind) {
  switch (kind) {
    case fault_deposit_overflow:
      return "more than 2 million drops fell on one cell in one step";
    case fault_bad_angle:
      return "an angle is not a number, or is beyond a billion degrees";
    case fault_bad_distance:
      return "a distance is not a number, or is beyond 32,000 cells";
    case fault_bad_position:
      return "a position is not a number, or is beyond a billion cells";
    case fault_bad_limit:
      return "random_int needs a limit of at least 1";
    case fault_not_a_field:
      return "what was given as a field is not one";
    case fault_not_a_layer:
      return "what was given as a layer is not one";
    case fault_no_drop:
      return "this field takes no deposits, as the scene gives it no drop";
    case fault_bad_state:
      return "a rule left an agent's state infinite or not a number";
    default:
      return "a value is infinite or not a number";
  }
}

}  // namespace

std::vector<Kernel> compile_rules(Device& device, const Model& model, const Parameters& parameters) {
  std::vector<Kernel> kernels;
  if (model.rules.empty() && model.text.code().empty()) return kernels;
  const Program program = device.try_compile(rule_source(model, parameters));
  if (!program.compiled()) throw explain_log(model, program.log());
  kernels.reserve(model.rules.size());
  for (RuleId id = 0; id < model.rules.size(); ++id) kernels.push_back(program.kernel(kernel_name(id)));
  return kernels;
}

Error explain_fault(const Model& model, const Fault& fault) {
  const std::string where = fmt::format("cell ({}, {}) in step {}", fault.x, fault.y, fault.step);
  if (fault.kind == fault_field_overflow) {
    return Error::failure(
        fmt::format("{} became infinite or not a number at {}", model.fields.at(fault.subject).name, where),
        "Raise its evaporation or add less to it, and reset.");
  }
  const std::string who =
      fault.subject == patches ? "" : fmt::format("{} {} at ", model.breeds.at(fault.subject).name, fault.id);
  return Error::input({model.text.file(), static_cast<int>(fault.line)},
                      fmt::format("{}, for {}{}", cause_of(fault.kind), who, where));
}

}  // namespace myxo
