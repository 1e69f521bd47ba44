// The pale picture of a stamp under the cursor.

#include "compute/maths.cl"

FUNCTION float stamp_level(GLOBAL const uchar* levels, int width, int height, int x, int y) {
  return x < 0 || y < 0 || x >= width || y >= height ? 0.0f : levels[y * width + x] * (1.0f / 255);
}

// The frame's top left corner is at (left, top), in the stamp's cells.
KERNEL void paint_creature_stamp(GLOBAL const uchar* levels, int width, int height, float left, float top,
                                 float cells_per_pixel, int frame_width, int frame_height,
                                 GLOBAL float4* light) {
  int px = global_x(), py = global_y();
  if (px >= frame_width || py >= frame_height) return;
  float x = left + (px + 0.5f) * cells_per_pixel - 0.5f, y = top + (py + 0.5f) * cells_per_pixel - 0.5f;
  if (x <= -1 || y <= -1 || x >= width || y >= height) return;
  int column = (int)(x + 1) - 1, row = (int)(y + 1) - 1;
  float level = between(between(stamp_level(levels, width, height, column, row),
                                stamp_level(levels, width, height, column + 1, row), x - column),
                        between(stamp_level(levels, width, height, column, row + 1),
                                stamp_level(levels, width, height, column + 1, row + 1), x - column),
                        y - row);
  GLOBAL float4* pixel = light + py * frame_width + px;
  *pixel = *pixel * (1 - 0.6f * smaller(4 * level, 1)) +
           make_float4(0.2f, 0.75f, 0.6f, 0) * (level * (0.3f + 0.7f * level));
}
