// Finds one agent of a breed. `found` has three words: the least distance, an id, and that agent's slot.

#include "sim/agents/engine/body.cl"

// The bits of floats that are not negative sort as the floats do. The place counts 65536ths of a cell. In
// three dimensions it is the eye, and the distance is the tangent of the angle from the line of sight.
FUNCTION uint distance_bits(Body body, Target target) {
  float across = (float)((long)body.x - target.x) * 0x1p-16f,
        down = (float)((long)body.y - target.y) * 0x1p-16f;
  if (!IN_3D) return bits_of(square_root(across * across + down * down));
  float back = (float)((long)Z_OF(body) - target.z) * 0x1p-16f;
  float ahead = across * target.sight[0] + down * target.sight[1] + back * target.sight[2];
  across -= ahead * target.sight[0], down -= ahead * target.sight[1], back -= ahead * target.sight[2];
  return bits_of(ahead > target.nearest
                     ? quotient(square_root(across * across + down * down + back * back), ahead)
                     : POSITIVE_INFINITY);
}

KERNEL void find_least_distance(GLOBAL const uint4* bodies, uint count, Target target, float reach,
                                GLOBAL uint* found) {
  if (global_x() >= count) return;
  uint distance = distance_bits(load_body(bodies, global_x()), target);
  if (distance <= bits_of(reach)) atomic_min(found, distance);
}

// Among agents at the same distance, this picks the lowest id.
KERNEL void find_nearest_id(GLOBAL const uint4* bodies, uint count, Target target, GLOBAL uint* found) {
  if (global_x() >= count) return;
  Body body = load_body(bodies, global_x());
  if (distance_bits(body, target) == found[0]) atomic_min(found + 1, body.id);
}

KERNEL void find_slot(GLOBAL const uint4* bodies, uint count, uint id, GLOBAL uint* found) {
  if (global_x() < count && load_body(bodies, global_x()).id == id) found[2] = global_x();
}
