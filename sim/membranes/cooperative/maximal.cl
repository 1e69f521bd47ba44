// A maximally parallel step of a transition or a probabilistic system, in the phases that records.h lists.
// `times` has how often each block is used. A block that has its objects to itself takes all it can at once.
//
// The marks are the sum of the weights that want each slot, the charges that each membrane is to get, and a
// bit for each contested block that may take more.

#include "sim/membranes/cooperative/blocks.cl"

// What the phases use besides the run.
typedef struct {
  GLOBAL const RuleBlock* blocks;
  GLOBAL const StateBits* bits;
  GLOBAL const Alternative* alternatives;
  GLOBAL const Span* components;
  GLOBAL const uint* objects;
  GLOBAL ulong* times;
  uint distributes, steps_if_active;
} Step;

FUNCTION GLOBAL uint* charges_wanted(Run run, uint cell) {
  return &AT(run.marks, run.launch.slots + cell);
}

FUNCTION GLOBAL uint* candidate_bits(Run run, uint word) {
  return &AT(run.marks, run.launch.slots + run.launch.tables + word);
}

FUNCTION void mark_candidate(Run run, uint block) {
  atomic_or(candidate_bits(run, block / 32), 1u << block % 32);
}

// This ends a step and begins the next, since it also tells whether the system has halted.
FUNCTION void find_blocks(Run run, Step step, uint thing) {
  RuleBlock block = step.blocks[thing];
  ulong possible = guards_hold(run, step.bits, block.guards) ? times_possible(run, block.needs) : 0;
  bool is_contested = thing < run.launch.contested;
  AT(step.times, thing) = is_contested && !step.distributes ? 0 : possible;
  if (possible == 0) return;
  atomic_max(&AT(run.activity, 0), step.steps_if_active);
  FOR_EACH(i, block.changes) {
    if (step.bits[i].mask == state_charge)
      atomic_or(charges_wanted(run, step.bits[i].cell), 1u << step.bits[i].value);
  }
  if (!is_contested) return;
  if (!step.distributes) {
    mark_candidate(run, thing);
    return;
  }
  FOR_EACH(i, block.needs) atomic_add(&AT(run.marks, run.terms[i].slot), run.terms[i].weight);
}

// The first phase of DCBA: the blocks that want an object share it in proportion to their weights.
FUNCTION void distribute_objects(Run run, Step step, uint thing) {
  ulong allowed = AT(step.times, thing);
  if (allowed == 0) return;
  Span needs = step.blocks[thing].needs;
  FOR_EACH(i, needs) {
    SlotCount need = run.terms[i];
    ulong held = AT(run.counts, need.slot), wanted = AT(run.marks, need.slot);
    if (wanted == need.weight) continue;
    ulong share = held / wanted * need.weight + held % wanted * need.weight / wanted;
    allowed = times_allowed(share, need.count, allowed);
  }
  AT(step.times, thing) = allowed;
}

FUNCTION void take_objects(Run run, Step step, uint thing) {
  ulong taken = AT(step.times, thing);
  if (taken == 0) return;
  Span needs = step.blocks[thing].needs;
  if (thing >= run.launch.contested) {
    take_needs(run, needs, taken);
    return;
  }
  FOR_EACH(i, needs) add_long(&AT(run.counts, run.terms[i].slot), 0 - run.terms[i].count * taken);
}

FUNCTION void find_candidates(Run run, Step step, uint thing) {
  if (guards_hold(run, step.bits, step.blocks[thing].guards) &&
      times_possible(run, step.blocks[thing].needs) > 0)
    mark_candidate(run, thing);
}

// The candidates of a component take all they can, by priority and then in random order. In a transition
// system, a first pass lets each block without a priority take a random part of that.
FUNCTION void share_out(Run run, Step step, uint thing) {
  Span component = step.components[thing];
  uint end = component.first;
  for (uint word = component.first / 32; word * 32 < component.end; ++word) {
    for (uint marked = *candidate_bits(run, word); marked != 0; marked &= marked - 1) {
      uint block = word * 32 + popcount(~marked & (marked - 1));
      if (block >= component.first && block < component.end) AT(run.order, end++) = block;
    }
  }
  if (end == component.first) return;
  int passes = step.distributes ? 1 : 2;
  Random random = random_for(run, 0x80000000u | thing);
  for (int pass = end - component.first == 1 ? 1 : passes; pass > 0; --pass) {
    for (uint next = component.first, equals_end = next; next < end; ++next) {
      if (passes == 1) equals_end = end;
      if (next == equals_end) {
        uint priority = step.blocks[AT(run.order, next)].priority;
        while (equals_end < end && step.blocks[AT(run.order, equals_end)].priority == priority) ++equals_end;
      }
      uint block = draw_from_order(run, &random, next, equals_end);
      ulong taken = times_possible(run, step.blocks[block].needs);
      if (pass > 1 && step.blocks[block].priority == no_priority) taken = random_long_below(&random, taken);
      if (taken == 0) continue;
      take_needs(run, step.blocks[block].needs, taken);
      AT(step.times, block) += taken;
    }
  }
}

// Splits a block's uses among its alternatives, by one binomial draw after another.
FUNCTION void apply_blocks(Run run, Step step, uint thing) {
  ulong left = AT(step.times, thing);
  if (left == 0) return;
  RuleBlock block = step.blocks[thing];
  FOR_EACH(i, block.changes) {
    StateBits change = step.bits[i];
    GLOBAL uint* state = &AT(run.cells, change.cell).state;
    if (change.mask != state_charge) {
      atomic_or(state, change.value);
      atomic_or(&run.record->is_dissolving, 1u);
    } else if (*charges_wanted(run, change.cell) != 1u << change.value) {
      report_fault(run, fault_charges);
      atomic_max(&run.record->faulty_cell, change.cell);
    } else {
      atomic_xchg(state, (atomic_or(state, 0u) & ~change.mask) | change.value);
    }
  }
  Random random = random_for(run, thing);
  for (uint i = block.alternatives.first; left > 0; ++i) {
    ulong used =
        i + 1 == block.alternatives.end ? left : random_binomial(&random, left, step.alternatives[i].chance);
    if (used == 0) continue;
    left -= used;
    add_products(run, step.alternatives[i].products, used);
    log_firing(run, i, used);
  }
}

// A parent comes before its children, so its own parent is one that stays by the time they ask.
FUNCTION void dissolve_membranes(Run run, Step step) {
  if (!run.record->is_dissolving) return;
  for (uint cell = 1; cell + 1 < run.launch.tables; ++cell) {
    uint state = AT(run.cells, cell).state;
    if (state == ABSENT) continue;
    uint parent = state >> state_shift, above = AT(run.cells, parent).state;
    if (above & state_dissolving) parent = above >> state_shift;
    AT(run.cells, cell).state = parent << state_shift | (state & state_dissolving);
    if (!(state & state_dissolving)) continue;
    FOR_EACH(slot, run.tables[cell].slots) {
      if (AT(run.counts, slot) == 0) continue;
      Span range = run.tables[parent].slots;
      while (range.end - range.first > 1) {
        uint middle = (range.first + range.end) / 2;
        if (step.objects[middle] > step.objects[slot]) {
          range.end = middle;
        } else {
          range.first = middle;
        }
      }
      add_copies(run, &AT(run.counts, range.first), AT(run.counts, slot), 1);
      AT(run.counts, slot) = 0;
    }
  }
  for (uint cell = 1; cell + 1 < run.launch.tables; ++cell) {
    if (AT(run.cells, cell).state & state_dissolving) AT(run.cells, cell).state = ABSENT;
  }
  run.record->is_dissolving = 0;
  run.record->reshapes += 1;
}

FUNCTION void work_on(Run run, Step step, uint phase, uint thing) {
  if (phase == phase_distribute) distribute_objects(run, step, thing);
  if (phase == phase_take) take_objects(run, step, thing);
  if (phase == phase_find_candidates) find_candidates(run, step, thing);
  if (phase == phase_share_out) share_out(run, step, thing);
  if (phase == phase_apply) apply_blocks(run, step, thing);
  if (phase == phase_dissolve) dissolve_membranes(run, step);
  if (phase == phase_clear_marks) AT(run.marks, thing) = 0;
  if (phase == phase_find_blocks) find_blocks(run, step, thing);
}

#define STEP_ARGUMENTS BLOCK_ARGUMENTS, GLOBAL const uint *objects, GLOBAL ulong *times, Phases phases
#define DECLARE_STEP                                           \
  Step step = {blocks,  bits,  alternatives,       components, \
               objects, times, phases.distributes, phases.steps_if_active}

// A work item takes one thing of one phase.
LARGE_GROUP_KERNEL void take_phase(STEP_ARGUMENTS, uint phase) {
  BEGIN_RUN;
  DECLARE_STEP;
  work_on(run, step, phase, thing);
}

// A work group takes all the phases for some neighbouring runs, so that a step is one launch.
LARGE_GROUP_KERNEL void take_step(STEP_ARGUMENTS, uint runs_in_group) {
  uint run_index = group_x() * runs_in_group + local_x() % runs_in_group;
  uint first = run_index < launch.runs ? local_x() / runs_in_group : ABSENT;
  uint stride = group_width() / runs_in_group;
  DECLARE_RUN(run_index);
  DECLARE_STEP;
  UNROLL
  for (uint phase = 0; phase < phase_count; ++phase) {
    for (uint thing = first; thing < phases.things[phase]; thing += stride) work_on(run, step, phase, thing);
    group_barrier_for_buffers();
  }
}
