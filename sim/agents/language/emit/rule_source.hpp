#pragma once

#include "compute/source.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// What the compiler is told the rules' file is called, since a real path may hold any character.
constexpr std::string_view rules_label = "model_rules";

// The whole program of a model: its declarations, the language, its rules, and a kernel for each rule.
Source rule_source(const Model& model, const Parameters& parameters);
std::string kernel_name(const Model& model, RuleId rule);
// Each with its parameters, such as "(w, self, angle)", unless it takes none.
std::map<std::string, std::string> language_words();

}  // namespace myxo::agents
