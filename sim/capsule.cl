#include "compute/maths.cl"
#include "sim/capsule.h"

FUNCTION float distance_to_segment(float x, float y, float from_x, float from_y, float to_x, float to_y) {
  float along_x = to_x - from_x, along_y = to_y - from_y;
  x -= from_x;
  y -= from_y;
  float share = within(
      quotient(x * along_x + y * along_y, larger(along_x * along_x + along_y * along_y, 1e-12f)), 0, 1);
  x -= share * along_x;
  y -= share * along_y;
  return square_root(x * x + y * y);
}

// 0 on the stroke's line, and 1 at its rim.
FUNCTION float depth_in(Capsule stroke, float x, float y) {
  return quotient(distance_to_segment(x, y, stroke.from_x, stroke.from_y, stroke.to_x, stroke.to_y),
                  stroke.radius);
}

// The same, in three dimensions.
FUNCTION float depth_in_space(Capsule stroke, float x, float y, float z) {
  float along_x = stroke.to_x - stroke.from_x, along_y = stroke.to_y - stroke.from_y,
        along_z = stroke.to_z - stroke.from_z;
  x -= stroke.from_x, y -= stroke.from_y, z -= stroke.from_z;
  float share = within(quotient(x * along_x + y * along_y + z * along_z,
                                larger(along_x * along_x + along_y * along_y + along_z * along_z, 1e-12f)),
                       0, 1);
  x -= share * along_x, y -= share * along_y, z -= share * along_z;
  return quotient(square_root(x * x + y * y + z * z), stroke.radius);
}
