// Finds one agent of a breed. `found` has three words: the least distance, an id, and that agent's slot.

#include "sim/agents/engine/body.cl"

// The bits of floats that are not negative sort as the floats do. The place counts 65536ths of a cell.
FUNCTION uint distance_bits(Body body, long x, long y) {
  float across = (float)((long)body.x - x) * 0x1p-16f, down = (float)((long)body.y - y) * 0x1p-16f;
  return bits_of(square_root(across * across + down * down));
}

KERNEL void find_least_distance(GLOBAL const uint4* bodies, uint count, long x, long y, float reach,
                                GLOBAL uint* found) {
  if (global_x() >= count) return;
  uint distance = distance_bits(load_body(bodies, global_x()), x, y);
  if (distance <= bits_of(reach)) atomic_min(found, distance);
}

// Among agents at the same distance, this picks the lowest id.
KERNEL void find_nearest_id(GLOBAL const uint4* bodies, uint count, long x, long y, GLOBAL uint* found) {
  if (global_x() >= count) return;
  Body body = load_body(bodies, global_x());
  if (distance_bits(body, x, y) == found[0]) atomic_min(found + 1, body.id);
}

KERNEL void find_slot(GLOBAL const uint4* bodies, uint count, uint id, GLOBAL uint* found) {
  if (global_x() < count && load_body(bodies, global_x()).id == id) found[2] = global_x();
}
