// Adds to the globals and to agents' variables what the rules of a phase have summed up for them.

#include "compute/sort_keys.cl"
#include "sim/agents/engine/wide_sums.cl"

// Each global has `sum_slots` sums, so that millions of agents do not queue up at one.
KERNEL void commit_globals(GLOBAL uint* globals, GLOBAL const uint* types, uint count, uint first_sum) {
  if (global_x() >= count) return;
  long high = 0, low = 0;
  for (uint slot = 0; slot < sum_slots; ++slot) {
    GLOBAL uint* sum = globals + first_sum + 2 * (slot * count + global_x());
    low += sum[0];
    high += (int)sum[1];
    sum[0] = sum[1] = 0;
  }
  globals[global_x()] = word_plus(globals[global_x()], types[global_x()], high + (low >> 32), (uint)low);
}

KERNEL void deliver_gifts(GLOBAL uint* state, uint count, uint words, GLOBAL const uint* types,
                          GLOBAL uint* gifts) {
  if (global_x() >= count) return;
  for (uint word = 0; word < words; ++word) {
    size_t index = (size_t)global_x() * words + word;
    state[index] = word_plus(state[index], types[word], (int)gifts[2 * index + 1], gifts[2 * index]);
  }
}

// See `assign_field` in the runtime. `cells` is the length of one plane.
KERNEL void commit_assignments(GLOBAL uint* assignments, ulong cells, int field_count, int plane,
                               GLOBAL float* fields, GLOBAL uint* layers) {
  size_t index = (size_t)global_y() * global_width() + global_x();
  uint key = index < cells ? assignments[plane * cells + index] : 0;
  if (key == 0) return;
  assignments[plane * cells + index] = 0;
  if (plane < field_count) {
    fields[plane * cells + index] = float_of_key(key);
  } else {
    layers[(plane - field_count) * cells + index] = key ^ 0x80000000u;
  }
}
