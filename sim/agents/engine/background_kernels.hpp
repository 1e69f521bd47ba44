#pragma once

#include <future>

#include "sim/agents/engine/run_context.hpp"
#include "sim/agents/language/emit/compile_rules.hpp"

namespace myxo::agents {

// Quicker kernels for some rules, which give the same bits as the usual ones. Each is compiled on another
// thread when it is first wanted, so that the window does not stall.
class BackgroundKernels {
 public:
  BackgroundKernels(const RunContext& context, Launcher launcher) : context_(context), launcher_(launcher) {}

  // Returns null while the kernel is being compiled, unless `waits`.
  const Kernel* find(RuleId rule, bool waits) {
    std::shared_future<Kernel>& kernel = kernels_[rule];
    if (!kernel.valid())
      kernel = std::async(std::launch::async, compile_variant, std::ref(context_.device),
                          std::cref(context_.model), rule, launcher_);
    return waits || kernel.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? &kernel.get()
                                                                                          : nullptr;
  }

 private:
  const RunContext& context_;
  Launcher launcher_;
  std::map<RuleId, std::shared_future<Kernel>> kernels_;
};

}  // namespace myxo::agents
