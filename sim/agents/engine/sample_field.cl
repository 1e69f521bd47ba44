// Copies a square of a field for the host to look for blobs in.

#include "sim/fields/grid.cl"

// Each of the `side` x `side` samples is the mean of `stride` x `stride` cells. The first begins at (left,
// top).
KERNEL void sample_square(GLOBAL const float* fields, int field, Grid grid, int left, int top, int stride,
                          int side, GLOBAL float* samples) {
  int x = global_x(), y = global_y();
  if (x >= side || y >= side) return;
  GLOBAL const float* values = fields + plane_start(grid, field);
  float sum = 0;
  for (int down = 0; down < stride; ++down) {
    for (int across = 0; across < stride; ++across)
      sum += value_or_zero(grid, values, cell_at(left + x * stride + across, top + y * stride + down));
  }
  samples[y * side + x] = quotient(sum, stride * stride);
}
