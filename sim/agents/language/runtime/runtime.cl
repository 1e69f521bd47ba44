// All that the code of a rule can call. tree/ has the tables of the words that call it. Before this file come
// FIELD_COUNT and its like, and Params, which emit/prelude.cpp writes for the model.

// clang-format off
#include "compute/sort_keys.cl"
#include "compute/tally.cl"
#include "sim/agents/engine/bins.cl"
#include "sim/agents/engine/free_ids.cl"
#include "sim/agents/engine/wide_sums.cl"
#include "sim/fields/fault.cl"
#include "sim/fields/spread.cl"
#include "sim/agents/language/runtime/fetch_ahead.cl"
#include "sim/agents/language/runtime/world.cl"
#include "sim/agents/language/runtime/checks.cl"
#include "sim/agents/language/runtime/values.cl"
#include "sim/agents/language/runtime/pictures.cl"
#include "sim/agents/language/runtime/draws.cl"
#include "sim/agents/language/runtime/planes.cl"
#include "sim/agents/language/runtime/turning_2d.cl"
#include "sim/agents/language/runtime/turning_3d.cl"
#include "sim/agents/language/runtime/moving.cl"
#include "sim/agents/language/runtime/steering.cl"
#include "sim/agents/language/runtime/globals.cl"
#include "sim/agents/language/runtime/neighbours.cl"
#include "sim/agents/language/runtime/occupants.cl"
#include "sim/agents/language/runtime/interactions.cl"
#include "sim/agents/language/runtime/print.cl"
// clang-format on
