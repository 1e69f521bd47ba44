// The eight neighbours of a cell. Neighbour k lies 45k degrees anticlockwise from east.

#if !IN_3D
// `closed` has a bit for each of the first `closed_neighbours`.
enum { neighbour_count = 8, closed_neighbours = 8 };

FUNCTION Cell neighbour_offset(int k) {
  return cell_at((k < 2 || k == 7) - (k >= 3 && k <= 5), (k >= 5) - (k >= 1 && k <= 3));
}

FUNCTION Cell closed_offset(int k) {
  return neighbour_offset(k);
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
FUNCTION float4 gradient_of(Grid grid, GLOBAL const float* field, uint closed, Cell cell) {
  float v[8];
  UNROLL
  for (int k = 0; k < 8; ++k) v[k] = neighbour_value(grid, field, closed, cell, k);
  return make_float4((2 * (v[0] - v[4]) + ((v[1] - v[3]) + (v[7] - v[5]))) * 0.125f,
                     (2 * (v[6] - v[2]) + ((v[7] - v[1]) + (v[5] - v[3]))) * 0.125f, 0, 0);
}
#endif
