// Cells, edges and walls. A program for a world in three dimensions begins by defining IN_3D as 1.

#include "compute/maths.cl"
#include "sim/capsule.cl"
#include "sim/fields/grid.h"

#ifndef IN_3D
#define IN_3D 0
#endif

// In two dimensions a place has no z. It then reads as 0, and a value for it is not even worked out.
#if IN_3D
#define Z_OF(place) ((place).z)
#define SET_Z(place, value) ((place).z = (value))
#else
#define Z_OF(place) 0
#define SET_Z(place, value) ((void)0)
#endif

typedef struct {
  int x, y;
#if IN_3D
  int z;
#endif
} Cell;

FUNCTION Cell cell_at(int x, int y) {
  Cell cell = {x, y};
  return cell;
}

FUNCTION Cell cell_in(int x, int y, int z) {
  Cell cell = {x, y};
  SET_Z(cell, z);
  return cell;
}

FUNCTION Cell cell_plus(Cell cell, Cell offset) {
  return cell_in((int)((uint)cell.x + offset.x), (int)((uint)cell.y + offset.y),
                 (int)((uint)Z_OF(cell) + Z_OF(offset)));
}

FUNCTION int slices_of(Grid grid) {
  return IN_3D ? grid.depth : 1;
}

// The rows of all slices are counted together.
FUNCTION uint row_of(Grid grid, Cell cell) {
  return (uint)Z_OF(cell) * (uint)grid.height + (uint)cell.y;
}

FUNCTION Cell cell_in_row(Grid grid, uint x, uint row) {
  return IN_3D ? cell_in(x, row % grid.height, row / grid.height) : cell_at(x, row);
}

// A plane has at most 2^32 cells, so the product fits; whatever spans planes is 64-bit.
FUNCTION size_t index_of(Grid grid, Cell cell) {
  return row_of(grid, cell) * (uint)grid.pitch + (uint)cell.x;
}

FUNCTION size_t plane_start(Grid grid, int plane) {
  return (size_t)plane * grid.pitch * grid.height * slices_of(grid);
}

// Unlike indices, the numbers of the cells leave no gaps.
FUNCTION uint number_of(Grid grid, Cell cell) {
  return row_of(grid, cell) * (uint)grid.width + (uint)cell.x;
}

FUNCTION Cell numbered_cell(Grid grid, uint number) {
  return cell_in_row(grid, number % grid.width, number / grid.width);
}

FUNCTION uint cell_count(Grid grid) {
  return (uint)grid.width * (uint)grid.height * (uint)slices_of(grid);
}

// How a fault names a cell.
FUNCTION uint fault_place(Grid grid, Cell cell) {
  return IN_3D ? number_of(grid, cell) : (uint)cell.y << 16 | cell.x;
}

// A launch over all cells has a line of work items for each row, or in three dimensions for each slice.
FUNCTION uint line_length(Grid grid) {
  return IN_3D ? grid.width * grid.height : grid.width;
}

FUNCTION Cell cell_in_line(Grid grid, uint along, uint line) {
  return IN_3D ? cell_in(along % grid.width, along / grid.width, line) : cell_at(along, line);
}

FUNCTION bool is_inside(Grid grid, Cell cell) {
  return (uint)cell.x < (uint)grid.width && (uint)cell.y < (uint)grid.height &&
         (uint)Z_OF(cell) < (uint)slices_of(grid);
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
  return cell_in(grid.wraps_x ? wrap_around(cell.x, grid.width) : cell.x,
                 grid.wraps_y ? wrap_around(cell.y, grid.height) : cell.y,
                 IN_3D && grid.wraps_z ? wrap_around(Z_OF(cell), grid.depth) : Z_OF(cell));
}

FUNCTION float value_or_zero(Grid grid, GLOBAL const float* field, Cell cell) {
  cell = wrapped(grid, cell);
  return is_inside(grid, cell) ? field[index_of(grid, cell)] : 0.0f;
}

// Whether a cell, already wrapped, is a wall or lies beyond an edge.
FUNCTION bool is_solid(Grid grid, GLOBAL const uchar* walls, Cell cell) {
  return !is_inside(grid, cell) || (grid.has_walls && walls[index_of(grid, cell)]);
}

FUNCTION float depth_of(Capsule stroke, float x, float y, float z) {
  return IN_3D ? depth_in_space(stroke, x, y, z) : depth_in(stroke, x, y);
}

#include "sim/fields/neighbours_2d.cl"
#include "sim/fields/neighbours_3d.cl"
