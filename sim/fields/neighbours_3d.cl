// The 26 neighbours of a cell in three dimensions, and the six of them that share a face with it.

#if IN_3D
// `closed` has a bit for each face.
enum { neighbour_count = 26, closed_neighbours = 6 };

FUNCTION Cell neighbour_offset(int k) {
  int place = k + (k >= 13);
  return cell_in(place % 3 - 1, place / 3 % 3 - 1, place / 9 - 1);
}

// The faces are right, left, below, above, behind and in front.
FUNCTION Cell closed_offset(int k) {
  return cell_in((k == 0) - (k == 1), (k == 2) - (k == 3), (k == 4) - (k == 5));
}

// Whether scent and agents can pass to a neighbour. There must be a way to it through faces alone.
FUNCTION bool can_pass(Grid grid, GLOBAL const uchar* walls, Cell from, Cell offset) {
  Cell to = wrapped(grid, cell_plus(from, offset));
  if (is_solid(grid, walls, to)) return false;
  if (!grid.has_walls || (offset.x != 0) + (offset.y != 0) + (offset.z != 0) < 2) return true;
  bool x = !is_solid(grid, walls, cell_in(to.x, from.y, from.z)),
       y = !is_solid(grid, walls, cell_in(from.x, to.y, from.z)),
       z = !is_solid(grid, walls, cell_in(from.x, from.y, to.z));
  return ((x || y) && !is_solid(grid, walls, cell_in(to.x, to.y, from.z))) ||
         ((x || z) && !is_solid(grid, walls, cell_in(to.x, from.y, to.z))) ||
         ((y || z) && !is_solid(grid, walls, cell_in(from.x, to.y, to.z)));
}

// The value beyond face k, which counts as the cell's own if bit k of `closed` is set.
FUNCTION float neighbour_value(Grid grid, GLOBAL const float* field, uint closed, Cell cell, int k) {
  if (!((closed >> k) & 1)) cell = wrapped(grid, cell_plus(cell, closed_offset(k)));
  return field[index_of(grid, cell)];
}

// The rise for each cell along x, y and z.
FUNCTION float4 gradient_of(Grid grid, GLOBAL const float* field, uint closed, Cell cell) {
  float v[6];
  UNROLL
  for (int k = 0; k < 6; ++k) v[k] = neighbour_value(grid, field, closed, cell, k);
  return make_float4((v[0] - v[1]) * 0.5f, (v[2] - v[3]) * 0.5f, (v[4] - v[5]) * 0.5f, 0);
}
#endif
