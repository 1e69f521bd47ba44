#include "sim/agents/rules.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "sim/agents/complaints.hpp"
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
    case fault_bad_radius:
      return "a radius is not a number from 0 to 100,000";
    case fault_bad_amount:
      return "an amount is not a number, or is beyond a million";
    case fault_sum_overflow:
      return "more was added up than a sum can hold";
    case fault_no_agent:
      return "this is no agent that a loop or occupant has found";
    case fault_not_itself:
      return "an agent can hatch or die only itself; kill is for another";
    case fault_bad_litter:
      return "the number of births must be from 0 to 100,000";
    case fault_beyond_edge:
      return "nothing can sprout beyond the world's edge";
    case fault_bad_index:
      return "an index is outside its array, or is not a whole number";
    case fault_zero_divisor:
      return "something is divided by an int that is 0";
    case fault_fraction:
      return "a fraction is given to a variable that is an int, as the scene starts it with no decimal point";
    case fault_no_result:
      return "the function ends without returning a value";
    case fault_made_up_agent:
      return "an agent was replaced by another, or by one that is not in the world";
    default:
      return "a value is infinite or not a number";
  }
}

// PoCL prints "1 error generated." beside the log that it returns, and has no switch for that.
class SilencedStderr {
 public:
  SilencedStderr() {
    const int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(sink, STDERR_FILENO);
    close(sink);
  }
  SilencedStderr(const SilencedStderr&) = delete;
  SilencedStderr& operator=(const SilencedStderr&) = delete;
  ~SilencedStderr() {
    dup2(original_, STDERR_FILENO);
    close(original_);
  }

 private:
  int original_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
};

Program compile_quietly(Device& device, const Source& source) {
  // In the background it would swallow what the main thread prints, and those rules have compiled in a trial.
  std::optional<SilencedStderr> silence;
  if (device.info().is_cpu && gettid() == getpid()) silence.emplace();
  return device.try_compile(source);
}

}  // namespace

std::vector<Kernel> compile_rules(Device& device, const Model& model, const Parameters& parameters) {
  std::vector<Kernel> kernels;
  if (model.rules.empty() && model.text.code().empty()) return kernels;
  const Program program = compile_quietly(device, rule_source(model, parameters));
  if (!program.compiled()) throw explain_log(model, program.log());
  kernels.reserve(model.rules.size());
  for (RuleId id = 0; id < model.rules.size(); ++id)
    kernels.push_back(program.kernel(kernel_name(model, id)));
  return kernels;
}

Error explain_fault(const Model& model, const Fault& fault) {
  const std::string where = fmt::format("cell ({}, {}) in step {}", fault.x, fault.y, fault.step);
  if (fault.kind == fault_field_overflow) {
    return Error::failure(
        fmt::format("{} became infinite or not a number at {}", model.fields.at(fault.subject).name, where),
        "Raise its evaporation or add less to it, and reset.");
  }
  const Rule& rule = model.rules.at(fault.subject);
  const std::string who = rule.breed == whole_world ? fmt::format("step {}", fault.step)
                          : rule.breed == patches
                              ? where
                              : fmt::format("{} {} at {}", model.breeds.at(rule.breed).name, fault.id, where);
  return Error::input({model.text.file(), fault.line > 0 ? static_cast<int>(fault.line) : rule.line},
                      fmt::format("{}, in {} for {}", cause_of(fault.kind), rule.function, who));
}

}  // namespace myxo
