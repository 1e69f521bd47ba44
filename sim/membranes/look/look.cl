// The kernels that both painters use.

#include "compute/maths.cl"
#include "sim/membranes/engine/membrane.h"
#include "sim/membranes/look/records.h"

// Finds the greatest count. The skin is left out, since the contents of dissolved membranes pile up there.
// Floats that are not negative compare as their bits do.
KERNEL void find_most(GLOBAL const float* RESTRICT counts, GLOBAL const uchar* RESTRICT charges, uint count,
                      uint skin, GLOBAL uint* RESTRICT most) {
  uint found = 0;
  for (uint position = global_x(); position < count; position += global_width())
    found = max(found, charges[position] == 0 || position == skin ? 0 : bits_of(counts[position]));
  if (found > 0) atomic_max(most, found);
}

// Gives each membrane an index in the palette. Counts are on a log scale that ends at `most`.
KERNEL void colour_membranes(GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                             uint count, int colour_by, GLOBAL const float* RESTRICT counts, float most,
                             GLOBAL uchar* RESTRICT palette_indices) {
  uint position = global_x();
  if (position >= count || charges[position] == 0) return;
  uint index = colour_by == colour_by_charge ? charges[position] / 2 : membranes[position].label % hue_count;
  if (colour_by == colour_by_object)
    index =
        (uint)((colour_count - 1) * smaller(logarithm(1 + counts[position]) / logarithm(1 + most), 1) + 0.5f);
  palette_indices[membranes[position].preorder] = (uchar)index;
}

// Finds the first position whose membrane came from `origin`.
KERNEL void find_successor(GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                           uint count, uint origin, GLOBAL uint* RESTRICT successor) {
  uint position = global_x();
  if (position < count && charges[position] != 0 && membranes[position].origin == origin)
    atomic_min(successor, position);
}

KERNEL void fade_between(GLOBAL const float4* RESTRICT from, GLOBAL const float4* RESTRICT to, uint count,
                         float share, GLOBAL float4* RESTRICT light) {
  uint pixel = global_x();
  if (pixel < count) light[pixel] = from[pixel] + (to[pixel] - from[pixel]) * share;
}
