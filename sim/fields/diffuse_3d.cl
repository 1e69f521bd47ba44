// A field's step in three dimensions. One kernel adds the deposits, and then another diffuses and evaporates.

#include "sim/fields/spread.cl"

// Most of a volume has no deposits, so little is written. A work item takes `quads_an_item` times four cells.
KERNEL void add_deposits(GLOBAL float4* RESTRICT fields, GLOBAL uint4* RESTRICT deposits, Rates rates,
                         uint quads, uint quads_an_item) {
  GLOBAL float4* values = fields + (size_t)rates.field * quads;
  GLOBAL uint4* parts = deposits + (size_t)rates.deposit_plane * quads;
  for (uint i = global_x() * quads_an_item, end = min(i + quads_an_item, quads); i < end; ++i) {
    uint4 added = parts[i];
    if ((added.x | added.y | added.z | added.w) == 0) continue;
    float4 old = values[i];
    values[i] = make_float4(fma((float)(int)added.x, rates.part_of_a_drop, old.x),
                            fma((float)(int)added.y, rates.part_of_a_drop, old.y),
                            fma((float)(int)added.z, rates.part_of_a_drop, old.z),
                            fma((float)(int)added.w, rates.part_of_a_drop, old.w));
    parts[i] = make_uint4(0, 0, 0, 0);
  }
}

// Bit k of `missing` says that the value beyond face k counts as the cell's own. Opposite values are added
// first, so that a mirrored field stays mirrored to the bit.
FUNCTION float next_in_volume(Rates rates, float own, float* beyond, uint missing) {
  UNROLL
  for (int k = 0; k < 6; ++k) beyond[k] = (missing >> k) & 1 ? own : beyond[k];
  float rise = (((beyond[0] + beyond[1]) - 2 * own) + ((beyond[2] + beyond[3]) - 2 * own)) +
               ((beyond[4] + beyond[5]) - 2 * own);
  return flush_tiny(rates.keep * fma(rates.share, rise, own));
}

FUNCTION float next_of_cell(GLOBAL const float* values, GLOBAL const uchar* closed, Grid grid, Rates rates,
                            Cell cell) {
  uint missing = closed[index_of(grid, cell)];
  float beyond[6];
  UNROLL
  for (int k = 0; k < 6; ++k) beyond[k] = neighbour_value(grid, values, missing, cell, k);
  return next_in_volume(rates, values[index_of(grid, cell)], beyond, missing);
}

// One cell for each work item. It is the plain statement of the rule, which the other kernels must equal.
KERNEL void diffuse_cells(FIELD_PARAMETERS) {
  Cell cell = cell_in_line(grid, global_x(), global_y());
  if (!is_inside(grid, cell)) return;
  float value = next_of_cell(fields + plane_start(grid, rates.field), closed, grid, rates, cell);
  next_fields[plane_start(grid, rates.field) + index_of(grid, cell)] = value;
  check_cell(fault, grid, rates, step, cell, value);
}

// Where a row begins that may lie just beyond an edge.
FUNCTION size_t start_of_row(Grid grid, int y, int z) {
  return index_of(grid, cell_in(0,
                                y < 0              ? grid.height - 1
                                : y == grid.height ? 0
                                                   : y,
                                z < 0             ? grid.depth - 1
                                : z == grid.depth ? 0
                                                  : z));
}

FUNCTION bool has_borders(Grid grid) {
  return grid.has_walls || !grid.wraps_x || !grid.wraps_y || !grid.wraps_z;
}

// For a graphics card. A work item takes four cells of a row in one load, and walks back through some slices
// with three of them in registers. The rows above and below come from the cache.
KERNEL void diffuse_strips(FIELD_PARAMETERS, int slices) {
  uint quads = grid.pitch / 4;
  int x = global_x() % quads * 4, y = global_x() / quads, front = global_y() * slices;
  if (y >= grid.height || front >= grid.depth) return;
  GLOBAL const float* values = fields + plane_start(grid, rates.field);
  int west = x > 0 ? x - 1 : grid.width - 1, east = x + 4 < grid.width ? x + 4 : 0;
  float4 before = *(GLOBAL const float4*)(values + start_of_row(grid, y, front - 1) + x);
  float4 level = *(GLOBAL const float4*)(values + start_of_row(grid, y, front) + x);
  for (int z = front; z < min(front + slices, grid.depth); ++z) {
    size_t row = index_of(grid, cell_in(0, y, z));
    float4 behind = *(GLOBAL const float4*)(values + start_of_row(grid, y, z + 1) + x);
    float4 above = *(GLOBAL const float4*)(values + start_of_row(grid, y - 1, z) + x);
    float4 below = *(GLOBAL const float4*)(values + start_of_row(grid, y + 1, z) + x);
    uint missing = has_borders(grid) ? *(GLOBAL const uint*)(closed + row + x) : 0;
    float span[] = {values[row + west], level.x, level.y, level.z, level.w, values[row + east]};
    float around[4][6] = {{0, 0, below.x, above.x, behind.x, before.x},
                          {0, 0, below.y, above.y, behind.y, before.y},
                          {0, 0, below.z, above.z, behind.z, before.z},
                          {0, 0, below.w, above.w, behind.w, before.w}};
    float next[4];
    UNROLL
    for (int i = 0; i < 4; ++i) {
      around[i][0] = x + i + 1 == grid.width ? span[5] : span[i + 2];
      around[i][1] = span[i];
      next[i] = x + i < grid.width ? next_in_volume(rates, span[i + 1], around[i], missing >> 8 * i) : 0.0f;
    }
    *(GLOBAL float4*)(next_fields + plane_start(grid, rates.field) + row + x) =
        make_float4(next[0], next[1], next[2], next[3]);
    if (!is_finite((next[0] + next[1]) + (next[2] + next[3]))) {
      UNROLL
      for (int i = 0; i < 4; ++i) check_cell(fault, grid, rates, step, cell_in(x + i, y, z), next[i]);
    }
    before = level;
    level = behind;
  }
}

// Takes all of a row but its ends, and returns the greatest magnitude of any result, as bits. `at_border` is
// a constant, so each use has its own loop.
FUNCTION uint spread_row(GLOBAL const float* values, GLOBAL const uchar* closed, GLOBAL float* RESTRICT next,
                         Grid grid, Rates rates, int y, int z, bool at_border) {
  size_t row = index_of(grid, cell_in(0, y, z));
  // A compiler that sees the loads overlap passes values from turn to turn, and then cannot use vectors.
  volatile int hidden_one = 1;
  GLOBAL const float *level = values + row, *east = level + hidden_one, *west = level - hidden_one,
                     *below = values + start_of_row(grid, y + 1, z),
                     *above = values + start_of_row(grid, y - 1, z),
                     *behind = values + start_of_row(grid, y, z + 1),
                     *before = values + start_of_row(grid, y, z - 1);
  uint largest = 0;
  for (int x = 1; x < grid.width - 1; ++x) {
    float beyond[] = {east[x], west[x], below[x], above[x], behind[x], before[x]};
    float value = next_in_volume(rates, level[x], beyond, at_border ? closed[row + x] : 0);
    next[row + x] = value;
    uint size = bits_of(magnitude(value));
    largest = size > largest ? size : largest;
  }
  return largest;
}

// For a CPU, whose compiler turns the loop along a row into vector code. A work item takes a slice.
KERNEL void diffuse_runs(FIELD_PARAMETERS) {
  GLOBAL const float* values = fields + plane_start(grid, rates.field);
  GLOBAL float* next = next_fields + plane_start(grid, rates.field);
  for (int y = 0, z = global_x(); y < grid.height; ++y) {
    uint largest = has_borders(grid) ? spread_row(values, closed, next, grid, rates, y, z, true)
                                     : spread_row(values, closed, next, grid, rates, y, z, false);
    int stride = is_finite(float_from(largest)) ? max(grid.width - 1, 1) : 1;
    for (Cell cell = cell_in(0, y, z); cell.x < grid.width; cell.x += stride) {
      float value = next[index_of(grid, cell)] = next_of_cell(values, closed, grid, rates, cell);
      check_cell(fault, grid, rates, step, cell, value);
    }
  }
}
