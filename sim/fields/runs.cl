// A field's step for a CPU: long loops along a row, which its compiler turns into vector code.
// A work item takes `rows` runs of cells, one under another, and keeps three of them with their deposits
// added.

#include "sim/fields/spread.cl"

// Fills `run` with `length` cells from `start`, between their neighbours to the west and east.
FUNCTION void load_run(float* run, GLOBAL const float* fields, GLOBAL const int* deposits, Grid grid,
                       Rates rates, Cell start, int length) {
  size_t row = index_of(grid, cell_at(0, wrap_around(start.y, grid.height)));
  int west = wrap_around(start.x - 1, grid.width), east = wrap_around(start.x + length, grid.width);
  GLOBAL const float* values = fields + plane_start(grid, rates.field) + row;
  if (rates.deposit_plane < 0) {
    run[0] = values[west];
    for (int i = 0; i < length; ++i) run[i + 1] = values[start.x + i];
    run[length + 1] = values[east];
    return;
  }
  GLOBAL const int* parts = deposits + plane_start(grid, rates.deposit_plane) + row;
  run[0] = fma((float)parts[west], rates.part_of_a_drop, values[west]);
  for (int i = 0; i < length; ++i)
    run[i + 1] = fma((float)parts[start.x + i], rates.part_of_a_drop, values[start.x + i]);
  run[length + 1] = fma((float)parts[east], rates.part_of_a_drop, values[east]);
}

// Returns the greatest magnitude of any result, as bits. `at_border` is a constant, so each use has its own
// loop.
FUNCTION uint spread_run(const float* above, const float* level, const float* below,
                         GLOBAL const uchar* closed, GLOBAL float* next, Rates rates, int length,
                         bool at_border) {
  // A compiler that sees the loads overlap passes values from turn to turn, and then cannot use vectors.
  volatile int hidden_one = 1;
  int one = hidden_one, two = 2 * one;
  uint largest = 0;
  for (int i = 0; i < length; ++i) {
    float own = level[i + one];
    float around[] = {level[i + two], above[i + two], above[i + one], above[i],
                      level[i],       below[i],       below[i + one], below[i + two]};
    float value = next_between_walls(rates, own, around, at_border ? closed[i] : 0);
    next[i] = value;
    uint size = bits_of(magnitude(value));
    largest = size > largest ? size : largest;
  }
  return largest;
}

KERNEL void diffuse_runs(FIELD_PARAMETERS, int rows, GLOBAL int* RESTRICT old_deposits) {
  int x = global_x() * run_length, top = global_y() * rows, end = min(top + rows, grid.height);
  int length = min((int)run_length, grid.width - x);
  bool at_border = grid.has_walls || !grid.wraps_x || !grid.wraps_y;
  float runs[3][run_length + 2];
  for (int y = top - 2; y < end; ++y) {
    float *above = runs[(y + 3) % 3], *level = runs[(y + 4) % 3], *below = runs[(y + 5) % 3];
    load_run(below, fields, deposits, grid, rates, cell_at(x, y + 1), length);
    if (y < top) continue;
    size_t index = index_of(grid, cell_at(x, y));
    GLOBAL float* next = next_fields + plane_start(grid, rates.field) + index;
    uint largest = at_border ? spread_run(above, level, below, closed + index, next, rates, length, true)
                             : spread_run(above, level, below, closed + index, next, rates, length, false);
    for (int i = 0; !is_finite(float_from(largest)) && i < length; ++i)
      check_cell(fault, grid, rates, step, cell_at(x + i, y), next[i]);
    if (rates.deposit_plane < 0) continue;
    GLOBAL int* used = old_deposits + plane_start(grid, rates.deposit_plane) + index;
    for (int i = 0; i < length; ++i) used[i] = 0;
  }
}
