#pragma once

#include "compute/source.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// The device's compiler knows the rules' file by this name, since a real path may hold any character.
constexpr std::string_view rules_label = "model_rules";

// The whole program of a model: its declarations, the language, its rules, and a kernel for each rule.
Source rule_source(const Model& model, const Parameters& parameters);
std::string kernel_name(const Model& model, RuleId rule);
// Every word of the language, each with its parameters, such as "(w, self, angle)", if it takes any.
std::map<std::string, std::string> language_words();

}  // namespace myxo::agents
