// What the kernels of the cooperative models share: one run's view of the lists.

#include "compute/binomial.cl"
#include "sim/membranes/cooperative/records.h"
#include "sim/membranes/engine/add_long.cl"

#define ABSENT 0xFFFFFFFFu
#define FOR_EACH(index, span) for (uint index = (span).first; index < (span).end; ++index)

// `marks` are cleared before the rules of each step are looked for. `activity` has, for each run, after how
// many steps of the batch it could still go on.
#define RUN_ARGUMENTS                                                                         \
  StepLaunch launch, GLOBAL const CellTable *tables, GLOBAL const SlotCount *terms,           \
      GLOBAL const Span *components, GLOBAL const uint *listed, GLOBAL RunRecord *records,    \
      GLOBAL CellRecord *cells, GLOBAL ulong *counts, GLOBAL uint *marks, GLOBAL uint *order, \
      GLOBAL uint *activity, GLOBAL ulong *firings

#define DECLARE_RUN(run_index)                                                        \
  Run run = {launch, run_index, tables,   terms,  records + run_index, cells, counts, \
             marks,  order,     activity, firings}

// Declares `thing` and `run`, in a kernel whose work items each take one thing in one run.
#define BEGIN_RUN                                                              \
  uint thing = global_x() / launch.runs, run_index = global_x() % launch.runs; \
  if (thing >= launch.things) return;                                          \
  DECLARE_RUN(run_index)

typedef struct {
  StepLaunch launch;
  uint index;
  GLOBAL const CellTable* tables;
  GLOBAL const SlotCount* terms;
  GLOBAL RunRecord* record;
  GLOBAL CellRecord* cells;
  GLOBAL ulong* counts;
  GLOBAL uint* marks;
  GLOBAL uint* order;
  GLOBAL uint* activity;
  GLOBAL ulong* firings;
} Run;

// The run's own element of a list in which the runs are interleaved.
#define AT(list, place) (list)[(place) * run.launch.runs + run.index]

FUNCTION Random random_for(Run run, uint member) {
  return start_random(run.record->seed, run.launch.step, member);
}

FUNCTION void note_activity(Run run) {
  atomic_max(&AT(run.activity, 0), run.launch.steps_in_batch);
}

FUNCTION void report_fault(Run run, uint fault) {
  atomic_max(&run.record->fault, fault);
}

FUNCTION void log_firing(Run run, uint index, ulong times) {
  if (run.launch.is_logged && run.index == 0)
    add_long(run.firings + ((run.launch.steps_in_batch - 1) * run.launch.log_width + index), times);
}

// How often a count can meet a need, but at most `times`.
FUNCTION ulong times_allowed(ulong held, ulong needed, ulong times) {
  if (held < needed) return 0;
  ulong own = needed == 1 ? held : held / needed;
  return own < times ? own : times;
}

// Adds `times` times `each` to a count atomically. It is a fault if that reaches 2^63.
FUNCTION void add_copies(Run run, GLOBAL ulong* count, ulong each, ulong times) {
  ulong amount = each * times;
  if (amount >> 63 != 0 || ((each | times) >> 32 != 0 && high_product_long(each, times) != 0)) {
    report_fault(run, fault_count);
    return;
  }
  uint low = (uint)amount;
  uint high = (uint)(amount >> 32) + (low != 0 && atomic_add((GLOBAL uint*)count, low) + low < low);
  if (high != 0 && (atomic_add((GLOBAL uint*)count + 1, high) + high) >> 31 != 0)
    report_fault(run, fault_count);
}

// Swaps a random entry of `order`, from `first` up to `end`, to the first place, and returns it.
FUNCTION uint draw_from_order(Run run, Random* random, uint first, uint end) {
  uint place = end - first > 1 ? first + random_below(random, end - first) : first;
  uint drawn = AT(run.order, place);
  AT(run.order, place) = AT(run.order, first);
  AT(run.order, first) = drawn;
  return drawn;
}
