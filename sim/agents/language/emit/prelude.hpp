#pragma once

#include "compute/source.hpp"
#include "sim/agents/model/model.hpp"

namespace myxo::agents {

// What the kernels of all a model's rules begin with: the counts of its planes, breeds and globals, the
// struct of its parameters, and the runtime. It does not depend on the rules, so an edit of one leaves the
// others as they were.
Source prelude_of(const Model& model);

}  // namespace myxo::agents
