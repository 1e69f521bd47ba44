// Sums of 64 bits, kept as a low and a high word since OpenCL 1.2 has no wider atomics. Floats join them in
// fixed point, so that no sum depends on the order of its terms.

#include "compute/maths.cl"
#include "sim/agents/language/kernel_types.h"

#define PARTS_OF_ONE 16777216.0f

// Returns false if the sum overflows.
FUNCTION bool add_wide(GLOBAL uint* sum, long amount) {
  uint low = (uint)amount;
  int high = (int)(amount >> 32) + (low != 0 && atomic_add(sum, low) + low < low);
  if (high == 0) return true;
  long after = (long)(int)atomic_add(sum + 1, (uint)high) + high;
  return after == (int)after;
}

// Returns a variable's word after high * 2^32 + low has been added to it.
FUNCTION uint word_plus(uint word, uint type, long high, uint low) {
  if (high == 0 && low == 0) return word;
  if (type == type_bool) return high >= 0;
  if (type == type_int) return word + low;
  float parts = high == (int)high ? (float)(high * 4294967296l + low) : (float)high * 4294967296.0f;
  return bits_of(flush_tiny(float_from(word) + parts * (1 / PARTS_OF_ONE)));
}
