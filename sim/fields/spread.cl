// What a step does to one cell of a field.

#include "sim/fields/fault.cl"
#include "sim/fields/grid.cl"

#define FIELD_PARAMETERS                                                                                  \
  GLOBAL const float *RESTRICT fields, GLOBAL const int *RESTRICT deposits,                               \
      GLOBAL const uchar *RESTRICT closed, GLOBAL float *RESTRICT next_fields, GLOBAL FaultRecord *fault, \
      Grid grid, Rates rates, ulong step

// Opposite neighbours are added first, so that a symmetric field stays symmetric to the bit. Working with
// the difference from the cell's own value keeps a uniform field exactly as it is.
FUNCTION float next_value(Rates rates, float own, const float* n) {
  float sum = fma(rates.corners, (n[1] + n[5]) + (n[3] + n[7]), (n[0] + n[4]) + (n[2] + n[6]));
  return flush_tiny(rates.keep * fma(rates.share, fma(-rates.neighbours, own, sum), own));
}

// The same, where bit k of `missing` says that neighbour k counts as the cell's own value.
FUNCTION float next_between_walls(Rates rates, float own, float* around, uint missing) {
  UNROLL
  for (int k = 0; k < 8; ++k) around[k] = (missing >> k) & 1 ? own : around[k];
  return next_value(rates, own, around);
}

// Whether any of the 32 items that run in step with the one at `x` touches the world's left or right side.
// If they chose different loops, they would wait for each other's.
FUNCTION bool is_at_a_side(Grid grid, int x, int span) {
  int left = x - x % (32 * span);
  return left == 0 || left + 32 * span >= grid.width;
}

FUNCTION void check_cell(GLOBAL FaultRecord* fault, Grid grid, Rates rates, ulong step, Cell cell,
                         float value) {
  if (is_finite(value)) return;
  report_fault(fault, (uint)step << 9 | rates.field << 1, rates.field, step, fault_place(grid, cell),
               fault_field_overflow, fault_place(grid, cell));
}
