#include "sim/agents/engine/body.cl"

// `taken` has a bit for each id, and `free_before` counts the free ids before each of its `length` words.
#define FREE_IDS GLOBAL const uint *taken, GLOBAL const uint *free_before, uint length

// The last of `length` prefix sums that is at most `rank`.
FUNCTION uint last_at_most(GLOBAL const uint* sums, uint length, uint rank) {
  uint low = 0, high = length;
  while (high - low > 1) {
    uint middle = low + (high - low) / 2;
    if (sums[middle] <= rank) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return low;
}

// The free id that has `rank` free ids below it.
FUNCTION uint free_id(FREE_IDS, uint rank) {
  uint word = last_at_most(free_before, length, rank), bits = ~taken[word];
  for (uint skipped = free_before[word]; skipped < rank; ++skipped) bits &= bits - 1;
  return 32 * word + popcount(~bits & (bits - 1));
}
