#include "sim/agents/language/emit/compile_rules.hpp"

#include "sim/agents/language/emit/prelude.hpp"

namespace myxo::agents {

std::vector<CompiledRule> compile_rules(Device& device, const Model& model) {
  std::vector<CompiledRule> compiled;
  std::vector<ProgramPart> parts;
  for (const Rule& rule : model.rules) {
    RuleCode code = code_of(model, rule);
    parts.push_back(std::move(code.part));
    compiled.push_back({{}, std::move(code.sites)});
  }
  std::vector<Kernel> kernels = compile_parts(device, prelude_of(model), parts);
  for (std::size_t i = 0; i < kernels.size(); ++i) compiled[i].kernel = std::move(kernels[i]);
  return compiled;
}

}  // namespace myxo::agents
