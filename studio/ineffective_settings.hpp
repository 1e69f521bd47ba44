#pragma once

#include "studio/run.hpp"

namespace myxo {

// Explains why this parameter cannot change the run's results, given the other `values`. Returns an empty
// string if it can.
std::string why_no_effect(Run& run, const Parameter& parameter, const Parameters& values, Results results);

// Gives such an explanation for one parameter.
using NoEffectReason = std::function<std::string(const Parameter&)>;

// A warning for each `--set` and `--load` of the scene that has no effect.
std::vector<std::string> ineffective_settings(Run& run, const Scene& scene, Results results);
std::vector<std::string> ineffective_settings(Run& run, const Scene& scene, const NoEffectReason& reason_for);

std::string no_effect_warning(const Place& place, std::string_view reason);

}  // namespace myxo
