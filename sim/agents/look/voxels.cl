// What the kernels that paint a volume share.
//
// A voxel is four bytes. The highest is its strength, from 0 to 1. For a cloud that is the square root of its
// share of `densest`, and a solid has its surface where it is a half. The other bytes are the square roots of
// red, green and blue, as shares of `brightest`, times the strength. So voxels can be blended byte by byte.

#include "sim/agents/look/paint_types.h"
#include "sim/agents/look/volume_types.h"
#include "sim/fields/grid.cl"

enum { densest = 8, brightest = 4 };

// Places, ways and colours are float4s with a w of 0.
#define triple(parts) make_float4((parts)[0], (parts)[1], (parts)[2], 0)

FUNCTION float4 thrice(float part) {
  return make_float4(part, part, part, 0);
}

FUNCTION float4 product(float4 a, float4 b) {
  return make_float4(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
}

FUNCTION float dot3(float4 a, float4 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

FUNCTION float least_of(float4 a) {
  return smaller(a.x, smaller(a.y, a.z));
}

FUNCTION float most_of(float4 a) {
  return larger(a.x, larger(a.y, a.z));
}

FUNCTION float4 unit3(float4 a) {
  return a * (1 / sqrt(larger(dot3(a, a), 1e-20f)));
}

FUNCTION uint voxel_of(float4 colour, float strength) {
  float scale = 255 * within(strength, 0, 1);
  uint red = (uint)(sqrt(within(colour.x / brightest, 0, 1)) * scale + 0.5f),
       green = (uint)(sqrt(within(colour.y / brightest, 0, 1)) * scale + 0.5f),
       blue = (uint)(sqrt(within(colour.z / brightest, 0, 1)) * scale + 0.5f);
  return red | green << 8 | blue << 16 | (uint)(scale + 0.5f) << 24;
}

FUNCTION float4 parts_of_voxel(uint voxel) {
  return make_float4(voxel & 255, voxel >> 8 & 255, voxel >> 16 & 255, voxel >> 24) * (1.0f / 255);
}

FUNCTION float4 colour_in(float4 parts) {
  float4 colour = product(parts, parts) * (brightest / larger(parts.w * parts.w, 1e-9f));
  colour.w = 0;
  return colour;
}

FUNCTION uint index_in(const int* size, int x, int y, int z) {
  return ((uint)z * size[1] + y) * size[0] + x;
}

// Returns false if a launch over all of them has nothing for this work item.
FUNCTION bool find_own(const int* size, int* x, int* y, int* z) {
  *x = global_x() % size[0], *y = global_x() / size[0], *z = global_y();
  return *y < size[1] && *z < size[2];
}

// The way through a point of the frame. It is longer than 1 by as much as makes it go 1 along `forward`.
FUNCTION float4 way_through(Sight sight, float x, float y) {
  return triple(sight.forward) + triple(sight.right) * ((x - 0.5f * sight.width) * sight.spread) +
         triple(sight.down) * ((y - 0.5f * sight.height) * sight.spread);
}

FUNCTION bool is_in_sight(Sight sight, float4 place) {
  return least_of(place - triple(sight.low)) >= 0 && least_of(triple(sight.high) - place) >= 0;
}

// Whether a pixel has been traced yet, in this pass or one before it.
FUNCTION bool is_traced(TracePass pass, int x, int y) {
  return y % pass.spacing * pass.spacing + x % pass.spacing <= pass.number;
}

// `depths` has, for each traced pixel, the four distances at which a further quarter of the light is lost.
FUNCTION float clearness_before(GLOBAL const float4* depths, Sight sight, TracePass pass, int x, int y,
                                float distance) {
  if (!is_traced(pass, x, y)) x -= x % pass.spacing, y -= y % pass.spacing;
  float4 at = depths[y * sight.width + x];
  return 0.25f * ((distance < at.x) + (distance < at.y) + (distance < at.z) + (distance < at.w));
}
