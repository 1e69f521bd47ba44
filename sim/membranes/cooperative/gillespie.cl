// Gillespie's direct method, with one work item for each run. The propensities are the leaves of a tree of
// sums, in which node i has the children 2i and 2i + 1. A sum is always made afresh, so no error builds up.

#include "sim/membranes/cooperative/blocks.cl"

// The rate constant times the number of ways to choose the molecules.
FUNCTION float propensity_of(Run run, GLOBAL const RuleBlock* block, GLOBAL const StateBits* bits) {
  if (!guards_hold(run, bits, block->guards)) return 0;
  float propensity = block->rate;
  FOR_EACH(i, block->needs) {
    ulong held = AT(run.counts, run.terms[i].slot), needed = run.terms[i].count;
    if (held < needed) return 0;
    propensity *= (float)held;
    for (uint k = 1; k < needed; ++k) propensity *= quotient((float)(held - k), (float)(k + 1));
  }
  return propensity;
}

typedef struct {
  GLOBAL const RuleBlock* blocks;
  GLOBAL const StateBits* bits;
  GLOBAL const Span* readers;
  GLOBAL const uint* listed;
  GLOBAL float* sums;
  uint leaves;
} Reactions;

FUNCTION void update_all(Run run, Reactions all) {
  for (uint block = 0; block < all.leaves; ++block)
    AT(all.sums, all.leaves + block) = propensity_of(run, all.blocks + block, all.bits);
  for (uint node = all.leaves - 1; node > 0; --node)
    AT(all.sums, node) = AT(all.sums, 2 * node) + AT(all.sums, 2 * node + 1);
}

FUNCTION void update_readers(Run run, Reactions all, Span changed) {
  FOR_EACH(term, changed) {
    FOR_EACH(i, all.readers[run.terms[term].slot]) {
      uint node = all.leaves + all.listed[i];
      float sum = propensity_of(run, all.blocks + all.listed[i], all.bits);
      if (sum == AT(all.sums, node)) continue;
      for (AT(all.sums, node) = sum; node > 1; AT(all.sums, node) = sum) {
        sum += AT(all.sums, node ^ 1);
        node /= 2;
      }
    }
  }
}

// The smaller child is the one that is tested, since floats are finest near 0.
FUNCTION uint choose_reaction(Run run, Reactions all, Random* random) {
  uint node = 1;
  while (node < all.leaves) {
    float left = AT(all.sums, 2 * node), right = AT(all.sums, 2 * node + 1);
    uint rarer = left < right ? 0 : 1;
    float share = quotient(smaller(left, right), left + right);
    node = 2 * node + (random_fine_unit(random) < share ? rarer : 1 - rarer);
  }
  return node - all.leaves;
}

FUNCTION void fire(Run run, Reactions all, GLOBAL const Alternative* alternatives, RuleBlock block) {
  Span products = alternatives[block.alternatives.first].products;
  take_needs(run, block.needs, 1);
  add_products(run, products, 1);
  log_firing(run, block.alternatives.first, 1);
  int changed_bits = 0;
  FOR_EACH(i, block.changes) {
    GLOBAL uint* state = &AT(run.cells, all.bits[i].cell).state;
    uint flipped = (*state & state_charge) ^ all.bits[i].value;
    *state ^= flipped;
    changed_bits |= flipped;
  }
  if (changed_bits != 0) {
    update_all(run, all);
    return;
  }
  update_readers(run, all, block.needs);
  update_readers(run, all, products);
}

// Goes on towards the end of a batch of `steps`, for at most `budget` draws. With no `interval`, a step is
// one reaction. With one, the reaction that would come too late is dropped, which is exact as waiting has no
// memory.
KERNEL void react(BLOCK_ARGUMENTS, GLOBAL const Span* readers, GLOBAL float* sums, uint leaves,
                  float interval, uint steps, uint budget) {
  BEGIN_RUN;
  Reactions all = {blocks, bits, readers, listed, sums, leaves};
  GLOBAL RunRecord* record = run.record;
  update_all(run, all);
  if (steps == 0 && AT(all.sums, 1) > 0) note_activity(run);
  for (; record->progress < steps && budget > 0 && record->fault == fault_none; --budget) {
    float total = AT(all.sums, 1);
    if (!is_finite(total)) record->fault = fault_rate;
    if (record->reactions == most_reactions_in_step) record->fault = fault_reactions;
    if (total == 0 && record->reactions == 0) record->progress = steps;
    if (record->progress == steps || record->fault != fault_none) return;
    run.launch.steps_in_batch = record->progress + 1;
    Random random = start_random(record->seed, launch.step + record->progress, record->reactions);
    float wait =
        total > 0 ? flush_tiny(quotient(-logarithm(random_fine_unit(&random)), total)) : POSITIVE_INFINITY;
    if (interval == 0 || wait < interval - record->time - record->fine_time) {
      float time = record->time, added = wait + record->fine_time, sum = time + added, part = sum - time;
      record->fine_time = flush_tiny((time - (sum - part)) + (added - part));
      record->time = sum;
      fire(run, all, alternatives, blocks[choose_reaction(run, all, &random)]);
      record->reactions += 1;
      if (interval > 0) continue;
    } else {
      record->time = record->fine_time = 0;
    }
    record->reactions = 0;
    record->progress += 1;
    if (AT(all.sums, 1) > 0) note_activity(run);
  }
}
