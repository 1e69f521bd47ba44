// A field's step: add the deposits, diffuse, evaporate.

#include "sim/fields/spread.cl"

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
  check_cell(fault, grid, rates, step, cell, value);
}

// The fast kernel is bound by memory, so it reads each value about once: a work item takes a span of four
// cells in one wide load and walks down a strip of rows, keeping three of them in registers.
//
// Other items read the same deposits, so a strip cannot clear them. There are two planes of them instead,
// and each step clears the one that the step before has used. Agents cluster, so most of a plane is clear
// already. Each strip therefore has a dirty mask, with a bit for each row that held any deposit.

#define SPAN 4

typedef struct {
  float at[SPAN + 2];  // The span, between its neighbours to the west and east.
  bool is_dirty;
} Row;

typedef struct {
  GLOBAL const float* values;
  GLOBAL const int* deposits;
  GLOBAL const uchar* closed;
  GLOBAL float* next;
  int x, west, east;
  uint largest;  // The greatest magnitude of any result, as bits, so that infinity and NaN rank highest.
  uint dirty_rows;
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
    row.is_dirty = (added.x | added.y | added.z | added.w) != 0;
  }
  // Where the world ends inside the span, the first column follows on at once.
  UNROLL
  for (int i = 1; i < SPAN; ++i) {
    if (at_border && strip.x + i == grid.width) row.at[i + 1] = row.at[SPAN + 1];
  }
  return row;
}

// Both flags are constants, so each use compiles to its own loop.
FUNCTION Strip walk_strip(Strip strip, Grid grid, Rates rates, int top, int end, bool with_deposits,
                          bool at_border) {
  Row above = load_row(strip, grid, rates, top > 0 ? top - 1 : grid.height - 1, with_deposits, at_border);
  Row level = load_row(strip, grid, rates, top, with_deposits, at_border);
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
      next[i] = at_border && strip.x + i >= grid.width
                    ? 0.0f
                    : next_between_walls(rates, own, around, missing >> 8 * i);
      strip.largest = max(strip.largest, bits_of(magnitude(next[i])));
    }
    *(GLOBAL float4*)(strip.next + index) = make_float4(next[0], next[1], next[2], next[3]);
    strip.dirty_rows |= (uint)level.is_dirty << (y - top);
    above = level;
    level = below;
  }
  return strip;
}

FUNCTION void clear_strip(GLOBAL int* plane, Grid grid, Cell corner, uint dirty_rows) {
  for (; dirty_rows != 0; dirty_rows >>= 1, ++corner.y) {
    if (dirty_rows & 1) *(GLOBAL uint4*)(plane + index_of(grid, corner)) = make_uint4(0, 0, 0, 0);
  }
}

KERNEL void diffuse_strips(FIELD_PARAMETERS, int rows, GLOBAL uint* RESTRICT dirty_masks,
                           GLOBAL int* RESTRICT old_deposits, GLOBAL const uint* RESTRICT old_dirty_masks) {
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
  bool at_border = grid.has_walls ||
                   ((!grid.wraps_x || grid.width % SPAN != 0) && is_at_a_side(grid, x, SPAN)) ||
                   (!grid.wraps_y && (top == 0 || end == grid.height));

  strip = at_border       ? walk_strip(strip, grid, rates, top, end, with_deposits, true)
          : with_deposits ? walk_strip(strip, grid, rates, top, end, true, false)
                          : walk_strip(strip, grid, rates, top, end, false, false);
  if (with_deposits) {
    // Two strips fill a sector of a card's memory, which is slow to write by halves.
    uint across = (grid.pitch / SPAN + 1) / 2 * 2, down = (grid.height + rows - 1) / rows;
    size_t own = ((size_t)rates.deposit_plane * down + global_y()) * across + global_x();
    dirty_masks[own] = strip.dirty_rows;
    clear_strip(old_deposits + plane_start(grid, rates.deposit_plane), grid, cell_at(x, top),
                old_dirty_masks[own] | old_dirty_masks[own ^ 1]);
  }
  if (is_finite(float_from(strip.largest))) return;
  for (int i = 0; i < (end - top) * SPAN; ++i) {
    Cell cell = cell_at(x + i % SPAN, top + i / SPAN);
    check_cell(fault, grid, rates, step, cell, strip.next[index_of(grid, cell)]);
  }
}
