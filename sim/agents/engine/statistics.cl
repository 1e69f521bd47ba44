// Statistics of values that have been sorted.

#include "compute/sort_keys.cl"
#include "compute/tally.cl"

KERNEL void sum_squared_distances(GLOBAL const uint* keys, uint count, float centre, float scale,
                                  GLOBAL long* tallies) {
  Tally tally;
  start_tally(&tally);
  FOR_EACH_CELL (i, row, count, 1) {
    float distance = float_of_key(keys[i]) * scale - centre * scale;
    tally_float(&tally, distance * distance);
  }
  store_tally(&tally, tallies);
}

// The sum of the differences between all pairs, in which each value counts once for each that is below it,
// and minus once for each that is above it.
KERNEL void sum_differences(GLOBAL const uint* keys, uint count, float scale, GLOBAL long* tallies) {
  Tally tally;
  start_tally(&tally);
  FOR_EACH_CELL (i, row, count, 1)
    tally_float(&tally, (float)(2 * (long)i + 1 - count) * (float_of_key(keys[i]) * scale));
  store_tally(&tally, tallies);
}

// Replaces each edge with the number of values below it.
KERNEL void count_below_edges(GLOBAL const uint* keys, uint count, GLOBAL uint* edges, uint edge_count) {
  if (global_x() < edge_count) edges[global_x()] = count_below(keys, count, float_from(edges[global_x()]));
}
