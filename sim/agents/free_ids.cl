#include "sim/agents/body.cl"

// `taken` has a bit for each id, and `free_before` counts the free ids before each of its `length` words.
#define FREE_IDS GLOBAL const uint *taken, GLOBAL const uint *free_before, uint length

// The free id that has `rank` free ids below it.
FUNCTION uint free_id(FREE_IDS, uint rank) {
  uint low = 0, high = length;
  while (high - low > 1) {
    uint middle = low + (high - low) / 2;
    if (free_before[middle] <= rank) {
      low = middle;
    } else {
      high = middle;
    }
  }
  uint bits = ~taken[low];
  for (uint skipped = free_before[low]; skipped < rank; ++skipped) bits &= bits - 1;
  return 32 * low + popcount(~bits & (bits - 1));
}
