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
