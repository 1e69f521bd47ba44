// What the dish and the map both need.

#include "compute/maths.cl"
#include "sim/membranes/engine/tree.h"
#include "sim/membranes/look/records.h"

// The skin is left out, since all that dissolves piles up there. Floats that are not negative are in the same
// order as their bits.
KERNEL void find_most(GLOBAL const float* RESTRICT counts, GLOBAL const uchar* RESTRICT charges, uint count,
                      uint skin, GLOBAL uint* RESTRICT most) {
  uint found = 0;
  for (uint position = global_x(); position < count; position += global_width())
    found = max(found, charges[position] == 0 || position == skin ? 0 : bits_of(counts[position]));
  if (found > 0) atomic_max(most, found);
}

// Gives each turn a place in the palette. Counts are on a log scale that ends at `most`.
KERNEL void dye_membranes(GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                          uint count, int way, GLOBAL const float* RESTRICT counts, float most,
                          GLOBAL uchar* RESTRICT dyes) {
  uint position = global_x();
  if (position >= count || charges[position] == 0) return;
  uint dye = way == dye_by_charge ? charges[position] / 2 : membranes[position].label % hue_count;
  if (way == dye_by_object)
    dye = (uint)((ink_count - 1) * smaller(logarithm(1 + counts[position]) / logarithm(1 + most), 1) + 0.5f);
  dyes[membranes[position].turn] = (uchar)dye;
}

// The first position that has come from `origin`.
KERNEL void find_heir(GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                      uint count, uint origin, GLOBAL uint* RESTRICT heir) {
  uint position = global_x();
  if (position < count && charges[position] != 0 && membranes[position].origin == origin)
    atomic_min(heir, position);
}

KERNEL void fade_between(GLOBAL const float4* RESTRICT from, GLOBAL const float4* RESTRICT to, uint count,
                         float share, GLOBAL float4* RESTRICT light) {
  uint pixel = global_x();
  if (pixel < count) light[pixel] = from[pixel] + (to[pixel] - from[pixel]) * share;
}
