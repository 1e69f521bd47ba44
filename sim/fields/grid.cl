// Edges, walls and neighbours. Neighbour k lies 45k degrees anticlockwise from east.

#include "compute/maths.cl"
#include "sim/capsule.cl"
#include "sim/fields/grid.h"

typedef struct {
  int x, y;
} Cell;

FUNCTION Cell cell_at(int x, int y) {
  Cell cell = {x, y};
  return cell;
}

// A plane has at most 2^32 cells, so the product fits; whatever spans planes is 64-bit.
FUNCTION size_t index_of(Grid grid, Cell cell) {
  return (uint)cell.y * (uint)grid.pitch + (uint)cell.x;
}

FUNCTION size_t plane_start(Grid grid, int plane) {
  return (size_t)plane * grid.pitch * grid.height;
}

FUNCTION bool is_inside(Grid grid, Cell cell) {
  return (uint)cell.x < (uint)grid.width && (uint)cell.y < (uint)grid.height;
}

FUNCTION int wrap_around(int value, int size) {
#ifdef IN_LANES
  // A CPU has no vector instruction that divides ints. This quotient is off by at most 1.
  int rest = (int)((uint)value - (uint)size * (uint)(int)floor(value * (1.0 / size)));
  if (rest >= size) rest -= size;
#else
  int rest = value % size;
#endif
  return rest < 0 ? rest + size : rest;
}

// Brings a cell across the edges that wrap. Beyond the others it stays outside.
FUNCTION Cell wrapped(Grid grid, Cell cell) {
  if (is_inside(grid, cell)) return cell;
  return cell_at(grid.wraps_x ? wrap_around(cell.x, grid.width) : cell.x,
                 grid.wraps_y ? wrap_around(cell.y, grid.height) : cell.y);
}

FUNCTION float value_or_zero(Grid grid, GLOBAL const float* field, Cell cell) {
  cell = wrapped(grid, cell);
  return is_inside(grid, cell) ? field[index_of(grid, cell)] : 0.0f;
}

FUNCTION Cell neighbour_offset(int k) {
  return cell_at((k < 2 || k == 7) - (k >= 3 && k <= 5), (k >= 5) - (k >= 1 && k <= 3));
}

// Whether a cell, already wrapped, is a wall or lies beyond an edge.
FUNCTION bool is_solid(Grid grid, GLOBAL const uchar* walls, Cell cell) {
  return !is_inside(grid, cell) || (grid.has_walls && walls[index_of(grid, cell)]);
}

// Whether scent and agents can pass to a neighbour. They cannot squeeze between two walls that touch at a
// corner.
FUNCTION bool can_pass(Grid grid, GLOBAL const uchar* walls, Cell from, Cell offset) {
  Cell to = wrapped(grid, cell_at(from.x + offset.x, from.y + offset.y));
  if (is_solid(grid, walls, to)) return false;
  if (offset.x == 0 || offset.y == 0) return true;
  return !is_solid(grid, walls, cell_at(to.x, from.y)) || !is_solid(grid, walls, cell_at(from.x, to.y));
}

// A neighbour's value, where a missing neighbour counts as the cell's own. Bit k of `closed` says that
// neighbour k is missing.
FUNCTION float neighbour_value(Grid grid, GLOBAL const float* field, uint closed, Cell cell, int k) {
  Cell offset = neighbour_offset(k);
  if (!((closed >> k) & 1)) cell = wrapped(grid, cell_at(cell.x + offset.x, cell.y + offset.y));
  return field[index_of(grid, cell)];
}

// Towards the highest neighbour (or the lowest, with `sign` -1), in degrees. The lowest angle wins a tie.
FUNCTION float extreme_direction(Grid grid, GLOBAL const float* field, uint closed, Cell cell, float sign) {
  int best = 0;
  float highest = -POSITIVE_INFINITY;
  for (int k = 0; k < 8; ++k) {
    if ((closed >> k) & 1) continue;
    float value = sign * neighbour_value(grid, field, closed, cell, k);
    if (value > highest) {
      highest = value;
      best = k;
    }
  }
  return 45.0f * best;
}

// The rise for each cell along x and y, by Sobel's weights.
FUNCTION float2 gradient_of(Grid grid, GLOBAL const float* field, uint closed, Cell cell) {
  float v[8];
  UNROLL
  for (int k = 0; k < 8; ++k) v[k] = neighbour_value(grid, field, closed, cell, k);
  return make_float2((2 * (v[0] - v[4]) + ((v[1] - v[3]) + (v[7] - v[5]))) * 0.125f,
                     (2 * (v[6] - v[2]) + ((v[7] - v[1]) + (v[5] - v[3]))) * 0.125f);
}
