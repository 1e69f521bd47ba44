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

Kernel compile_variant(Device& device, const Model& model, RuleId rule, Launcher launcher) {
  const ProgramPart part = code_of(model, model.rules[rule], launcher).part;
  Source source;
  if (launcher == Launcher::in_lanes) source.append("variant", "#define IN_LANES");
  return device.compile(source.append("prelude", prelude_of(model).text()).append("rules", part.text))
      .kernel(part.kernel);
}

}  // namespace myxo::agents
