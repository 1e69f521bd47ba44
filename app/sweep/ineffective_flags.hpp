#pragma once

#include "app/sweep/options.hpp"
#include "app/sweep/plan.hpp"
#include "sim/studio/run.hpp"

namespace myxo {

// A warning for each flag of a sweep that changes none of its rows' results.
std::vector<std::string> ineffective_flags(Run& run, const Scene& scene, const SweepPlan& plan,
                                           const SweepOptions& options);

}  // namespace myxo
