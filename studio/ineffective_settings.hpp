#pragma once

#include "studio/run.hpp"

namespace myxo {

// Why no value of this parameter would change the run's results, given the other `values`. Empty if one may.
std::string why_no_effect(Run& run, const Parameter& parameter, const Parameters& values, Results results);

// Answers that question for one parameter.
using EffectJudge = std::function<std::string(const Parameter&)>;

// A warning for each `--set` and `--load` of the scene that has no effect.
std::vector<std::string> ineffective_settings(Run& run, const Scene& scene, Results results);
std::vector<std::string> ineffective_settings(Run& run, const Scene& scene, const EffectJudge& judge);

std::string no_effect_warning(const Place& place, std::string_view reason);

}  // namespace myxo
