// A field's step: add the deposits, diffuse, evaporate.

#include "sim/fields/grid.cl"

#define FIELD_PARAMETERS                                                                            \
  GLOBAL const float *RESTRICT fields, GLOBAL const int *RESTRICT deposits,                         \
      GLOBAL const uchar *RESTRICT closed, GLOBAL float *RESTRICT next_fields, GLOBAL Fault *fault, \
      Grid grid, Rates rates, ulong step

// Opposite neighbours are added first, so that a symmetric field stays symmetric to the bit. Working with
// the difference from the cell's own value keeps a uniform field exactly as it is.
FUNCTION float next_value(Rates rates, float own, const float* n) {
  float sum = fma(rates.corners, (n[1] + n[5]) + (n[3] + n[7]), (n[0] + n[4]) + (n[2] + n[6]));
  return flush_tiny(rates.keep * fma(rates.share, fma(-rates.neighbours, own, sum), own));
}

FUNCTION void check_cell(GLOBAL Fault* fault, Rates rates, ulong step, Cell cell, float value) {
  Fault overflow = {fault_field_overflow, 0, 0, rates.field, cell.x, cell.y, step};
  if (!is_finite(value)) report_fault(fault, overflow);
}

// One cell for each work item. It is the plain statement of the rule, which the fast kernel must equal.
KERNEL void diffuse_cells(FIELD_PARAMETERS) {
  Cell cell = cell_at(global_x(), global_y());
  if (!is_inside(grid, cell)) return;
  uint missing = closed[index_of(grid, cell)];
  float values[9];
  UNROLL
  for (int k = 0; k < 9; ++k) {
    Cell offset = k == 8 || ((missing >> k) & 1) ? cell_at(0, 0) : neighbour_offset(k);
    size_t index = index_of(grid, wrapped(grid, cell_at(cell.x + offset.x, cell.y + offset.y)));
    values[k] = fields[plane_start(grid, rates.field) + index];
    if (rates.deposit_plane >= 0) {
      int parts = deposits[plane_start(grid, rates.deposit_plane) + index];
      values[k] = fma((float)parts, rates.part_of_a_drop, values[k]);
    }
  }
  float value = next_value(rates, values[8], values);
  next_fields[plane_start(grid, rates.field) + index_of(grid, cell)] = value;
  check_cell(fault, rates, step, cell, value);
}

// The fast kernel is bound by memory, so it reads each value about once: a work item takes a span of four
// cells in one wide load and walks down a strip of rows, keeping three of them in registers.

#define SPAN 4

typedef struct {
  float at[SPAN + 2];  // The span, between its neighbours to the west and east.
} Row;

typedef struct {
  GLOBAL const float* values;
  GLOBAL const int* deposits;
  GLOBAL const uchar* closed;
  GLOBAL float* next;
  int x, west, east;
} Strip;

FUNCTION Row load_row(Strip strip, Grid grid, Rates rates, int y, bool with_deposits, bool at_border) {
  size_t start = index_of(grid, cell_at(0, y));
  float4 span = *(GLOBAL const float4*)(strip.values + start + strip.x);
  Row row = {
      {strip.values[start + strip.west], span.x, span.y, span.z, span.w, strip.values[start + strip.east]}};
  if (with_deposits) {
    int4 added = *(GLOBAL const int4*)(strip.deposits + start + strip.x);
    int parts[] = {strip.deposits[start + strip.west], added.x, added.y, added.z, added.w,
                   strip.deposits[start + strip.east]};
    UNROLL
    for (int i = 0; i < SPAN + 2; ++i) row.at[i] = fma((float)parts[i], rates.part_of_a_drop, row.at[i]);
  }
  // Where the world ends inside the span, the first column follows on at once.
  UNROLL
  for (int i = 1; i < SPAN; ++i) {
    if (at_border && strip.x + i == grid.width) row.at[i + 1] = row.at[SPAN + 1];
  }
  return row;
}

// Returns the largest result's size as bits, which also ranks infinity and NaN. Both flags are constants,
// so each use compiles to its own loop.
FUNCTION uint walk_strip(Strip strip, Grid grid, Rates rates, int top, int end, bool with_deposits,
                         bool at_border) {
  Row above = load_row(strip, grid, rates, top > 0 ? top - 1 : grid.height - 1, with_deposits, at_border);
  Row level = load_row(strip, grid, rates, top, with_deposits, at_border);
  uint largest = 0;
#pragma unroll 4
  for (int y = top; y < end; ++y) {
    Row below = load_row(strip, grid, rates, y + 1 < grid.height ? y + 1 : 0, with_deposits, at_border);
    size_t index = index_of(grid, cell_at(strip.x, y));
    uint missing = at_border ? *(GLOBAL const uint*)(strip.closed + index) : 0;
    float next[SPAN];
    UNROLL
    for (int i = 0; i < SPAN; ++i) {
      float own = level.at[i + 1];
      float around[] = {level.at[i + 2], above.at[i + 2], above.at[i + 1], above.at[i],
                        level.at[i],     below.at[i],     below.at[i + 1], below.at[i + 2]};
      UNROLL
      for (int k = 0; k < 8; ++k) around[k] = (missing >> (8 * i + k)) & 1 ? own : around[k];
      next[i] = at_border && strip.x + i >= grid.width ? 0.0f : next_value(rates, own, around);
      largest = max(largest, bits_of(magnitude(next[i])));
    }
    *(GLOBAL float4*)(strip.next + index) = make_float4(next[0], next[1], next[2], next[3]);
    above = level;
    level = below;
  }
  return largest;
}

KERNEL void diffuse_strips(FIELD_PARAMETERS, int rows) {
  int x = global_x() * SPAN, top = global_y() * rows, end = min(top + rows, grid.height);
  if (x >= grid.width || top >= end) return;
  bool with_deposits = rates.deposit_plane >= 0;
  Strip strip = {fields + plane_start(grid, rates.field),
                 deposits + plane_start(grid, with_deposits ? rates.deposit_plane : 0),
                 closed,
                 next_fields + plane_start(grid, rates.field),
                 x,
                 x > 0 ? x - 1 : grid.width - 1,
                 x + SPAN < grid.width ? x + SPAN : 0};
  bool at_border = grid.has_walls || x + SPAN > grid.width ||
                   (!grid.wraps_x && (x == 0 || strip.east == 0)) ||
                   (!grid.wraps_y && (top == 0 || end == grid.height));

  uint largest = at_border       ? walk_strip(strip, grid, rates, top, end, with_deposits, true)
                 : with_deposits ? walk_strip(strip, grid, rates, top, end, true, false)
                                 : walk_strip(strip, grid, rates, top, end, false, false);
  if (is_finite(float_from(largest))) return;
  for (int i = 0; i < (end - top) * SPAN; ++i) {
    Cell cell = cell_at(x + i % SPAN, top + i / SPAN);
    check_cell(fault, rates, step, cell, strip.next[index_of(grid, cell)]);
  }
}
