#pragma once

#include "app/commands/sweep/options.hpp"
#include "app/commands/sweep/plan.hpp"
#include "studio/run.hpp"

namespace myxo {

// A warning for each flag of a sweep that changes none of its rows' results.
std::vector<std::string> ineffective_flags(Run& run, const Scene& scene, const SweepPlan& plan,
                                           const SweepOptions& options);

}  // namespace myxo
