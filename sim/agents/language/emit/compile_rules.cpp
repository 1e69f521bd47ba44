#include "sim/agents/language/emit/compile_rules.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "sim/agents/language/emit/diagnostics.hpp"
#include "sim/agents/language/emit/rule_source.hpp"

namespace myxo::agents {
namespace {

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
  // On another thread, silence would hide what the main thread prints. Rules that compile there have passed a
  // trial.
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

}  // namespace myxo::agents
