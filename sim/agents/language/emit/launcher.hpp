#pragma once

#include "compute/parts.hpp"
#include "sim/agents/language/emit/function_writer.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// One rule as kernel code: its types, its functions, and a kernel that calls it for each agent or patch.
struct RuleCode {
  ProgramPart part;
  std::vector<Site> sites;  // By their numbers.
};

enum class Launcher : std::uint8_t { usual, fused_steps, in_lanes };

RuleCode code_of(const Model& model, const Rule& rule, Launcher kind = Launcher::usual);
// The prelude and every rule, as one program.
Source whole_source(const Model& model);

}  // namespace myxo::agents
