#include "compute/maths.cl"
#include "compute/tally.cl"

#define MOST_BARS 64

// Most cells of a field share one bar, so each item counts by itself before it adds to its row's `counts`.
// A field's bars divide `span`, and each of a layer's holds `stride` whole numbers.
KERNEL void count_bars(GLOBAL const uint* elements, ulong first, int width, int height, int pitch, float low,
                       float span, int stride, int bars, GLOBAL uint* counts) {
  uint own[MOST_BARS];
  for (int bar = 0; bar < MOST_BARS; ++bar) own[bar] = 0;
  FOR_EACH_CELL (x, y, width, height) {
    uint bits = elements[first + (ulong)y * pitch + x];
    int bar = stride > 0 ? (int)(((long)(int)bits - (long)low) / stride)
                         : saturating_int(quotient(float_from(bits) - low, span) * bars);
    ++own[within_int(bar, 0, bars - 1)];
  }
  for (int bar = 0; bar < bars; ++bar) {
    if (own[bar] > 0) atomic_add(counts + global_y() * bars + bar, own[bar]);
  }
}
