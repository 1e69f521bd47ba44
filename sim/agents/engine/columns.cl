// A saved breed is a column for each word of its agents, in the order of their ids.

#include "sim/agents/engine/body.cl"

#define BODY_WORDS (sizeof(Body) / sizeof(uint))

KERNEL void count_taken_ids(GLOBAL const uint* taken, GLOBAL uint* counts, uint length) {
  if (global_x() < length) counts[global_x()] = popcount(taken[global_x()]);
}

// `taken` has a bit for each id, and `taken_before` counts the bits before each of its words.
KERNEL void agents_to_columns(GLOBAL const uint* bodies, GLOBAL const uint* state, uint count, uint words,
                              GLOBAL const uint* taken, GLOBAL const uint* taken_before,
                              GLOBAL uint* body_columns, GLOBAL uint* state_columns) {
  size_t slot = global_x();
  if (slot >= count) return;
  uint id = ((GLOBAL const Body*)bodies)[slot].id;
  uint rank = taken_before[id / 32] + popcount(taken[id / 32] & ((1u << id % 32) - 1));
  for (size_t word = 0; word < BODY_WORDS; ++word)
    body_columns[word * count + rank] = bodies[slot * BODY_WORDS + word];
  for (size_t word = 0; word < words; ++word) state_columns[word * count + rank] = state[slot * words + word];
}

KERNEL void agents_from_columns(GLOBAL uint* bodies, GLOBAL uint* state, uint count, uint words,
                                GLOBAL const uint* body_columns, GLOBAL const uint* state_columns) {
  size_t slot = global_x();
  if (slot >= count) return;
  for (size_t word = 0; word < BODY_WORDS; ++word)
    bodies[slot * BODY_WORDS + word] = body_columns[word * count + slot];
  for (size_t word = 0; word < words; ++word) state[slot * words + word] = state_columns[word * count + slot];
}
