#pragma once

#include "compute/source.hpp"
#include "sim/agents/model.hpp"

namespace myxo {

// The whole program of a model: its declarations, the language, its rules, and a kernel for each rule.
Source rule_source(const Model& model, const Parameters& parameters);
std::string kernel_name(RuleId rule);
std::vector<std::string> language_words();

// The Params that the program's kernels take.
std::vector<std::uint32_t> pack_params(const Model& model, const Parameters& parameters);
// A bool, a whole number or a number, as kernels store it.
std::uint32_t to_word(const Value& value);

// The first complaint in a compiler's log, at the user's own line and in the user's own names.
Error explain_log(const Model& model, const std::string& log);

}  // namespace myxo
