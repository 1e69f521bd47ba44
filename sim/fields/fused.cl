// Four steps of a field that takes no deposits, in one pass over its memory.
//
// A work item walks down a strip. Each row that it loads lets the first step finish the row above, which lets
// the second finish the one above that, and so on, so each step keeps two rows in registers. Items share
// nothing: each starts four cells wider on either side, and every step uses up one of those.
// The world has no walls inside it, its width is a multiple of four, and neither side is under 16.
//
// Rows are bare arrays, since NVIDIA's OpenCL gave wrong results when they were structs passed by value.

#include "sim/fields/spread.cl"

#define QUADS (fused_span / 4 + 2)
#define WIDE (4 * QUADS)
// Rows rotate through three sets of registers, so the loop is unrolled by this many rows.
#define TURNS 3

typedef struct {
  int x[QUADS];
} Columns;

FUNCTION int wrap_once(int value, int size) {
  return value < 0 ? value + size : value >= size ? value - size : value;
}

FUNCTION size_t quad_at(Grid grid, Columns columns, int quad, int y) {
  return index_of(grid, cell_at(columns.x[quad], wrap_once(y, grid.height)));
}

FUNCTION void load_wide_row(float* row, GLOBAL const float* values, Grid grid, Columns columns, int y) {
  UNROLL
  for (int quad = 0; quad < QUADS; ++quad) {
    float4 four = *(GLOBAL const float4*)(values + quad_at(grid, columns, quad, y));
    row[4 * quad] = four.x;
    row[4 * quad + 1] = four.y;
    row[4 * quad + 2] = four.z;
    row[4 * quad + 3] = four.w;
  }
}

// The neighbours that lie beyond a closed edge, for cell `i` of row `y`. Only three of a row's cells can be
// at a side of the world.
FUNCTION uint beyond_edges(Grid grid, Columns columns, int i, int y) {
  int x = columns.x[i / 4] + i % 4;
  bool west = i == 4 && x == 0, east = (i == 7 || i == 11) && x == grid.width - 1;
  return (grid.wraps_x ? 0 : (west ? 0x38 : 0) | (east ? 0x83 : 0)) |
         (grid.wraps_y ? 0 : (y == 0 ? 0x0E : 0) | (y == grid.height - 1 ? 0xE0 : 0));
}

// `row` holds the row below row `y`. This replaces it with row `y` after one more step, except for `margin`
// cells at each end. It wraps at every edge, as what lies beyond a closed one is never used.
FUNCTION void pass_row(float* above, float* level, float* row, int margin, Rates rates, Grid grid,
                       Columns columns, int y, bool at_border) {
  float next[WIDE] = ALL_ZERO;
  UNROLL
  for (int i = 1; i < WIDE - 1; ++i) {
    if (i < margin || i >= WIDE - margin) continue;
    float around[] = {level[i + 1], above[i + 1], above[i], above[i - 1],
                      level[i - 1], row[i - 1],   row[i],   row[i + 1]};
    next[i] = next_between_walls(rates, level[i], around, at_border ? beyond_edges(grid, columns, i, y) : 0);
  }
  UNROLL
  for (int i = 0; i < WIDE; ++i) {
    above[i] = level[i];
    level[i] = row[i];
    row[i] = next[i];
  }
}

// Returns the greatest magnitude of any result, as bits. `at_border` is a constant, so each use has its own
// loop.
FUNCTION uint step_strip(GLOBAL const float* values, GLOBAL float* results, Grid grid, Rates rates, int x,
                         int top, int end, bool at_border) {
  Columns columns;
  UNROLL
  for (int quad = 0; quad < QUADS; ++quad) columns.x[quad] = wrap_once(x + 4 * (quad - 1), grid.width);
  float above[fused_steps * WIDE] = ALL_ZERO, level[fused_steps * WIDE] = ALL_ZERO, ahead[WIDE], row[WIDE];
  load_wide_row(ahead, values, grid, columns, top - fused_steps);
  uint largest = 0;
  for (int first = top - fused_steps; first < end + fused_steps; first += TURNS) {
    UNROLL
    for (int turn = 0; turn < TURNS; ++turn) {
      int y = first + turn;
      UNROLL
      for (int i = 0; i < WIDE; ++i) row[i] = ahead[i];
      load_wide_row(ahead, values, grid, columns, y + 1);
      UNROLL
      for (int done = 0; done < fused_steps; ++done) {
        pass_row(above + done * WIDE, level + done * WIDE, row, done + 1, rates, grid, columns, y - done - 1,
                 at_border);
      }
      if (y - fused_steps < top || y - fused_steps >= end) continue;
      UNROLL
      for (int i = 4; i < 4 + fused_span; i += 4) {
        if (x + i > grid.width) continue;
        *(GLOBAL float4*)(results + quad_at(grid, columns, i / 4, y - fused_steps)) =
            make_float4(row[i], row[i + 1], row[i + 2], row[i + 3]);
      }
      UNROLL
      for (int i = 4; i < 4 + fused_span; ++i) largest = max(largest, bits_of(magnitude(row[i])));
    }
  }
  return largest;
}

KERNEL void diffuse_fused(GLOBAL const float* RESTRICT fields, GLOBAL float* RESTRICT next_fields,
                          GLOBAL FaultRecord* fault, Grid grid, Rates rates, ulong step, int rows) {
  int x = global_x() * fused_span, top = global_y() * rows, end = min(top + rows, grid.height);
  if (x >= grid.width || top >= end) return;
  GLOBAL const float* values = fields + plane_start(grid, rates.field);
  GLOBAL float* results = next_fields + plane_start(grid, rates.field);
  bool at_border = (!grid.wraps_x && is_at_a_side(grid, x, fused_span)) ||
                   (!grid.wraps_y && (top < fused_steps || end + fused_steps > grid.height));
  uint largest = at_border ? step_strip(values, results, grid, rates, x, top, end, true)
                           : step_strip(values, results, grid, rates, x, top, end, false);
  // An infinity or a NaN never becomes finite again, so it is enough to check the last step.
  if (is_finite(float_from(largest))) return;
  for (int i = 0; i < (end - top) * fused_span; ++i) {
    Cell cell = cell_at(x + i % fused_span, top + i / fused_span);
    if (is_inside(grid, cell))
      check_cell(fault, grid, rates, step + fused_steps - 1, cell, results[index_of(grid, cell)]);
  }
}
