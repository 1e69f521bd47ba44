// Finding patches, and turning to them.

FUNCTION Cell neighbour_of(World* w, Cell cell, int k) {
  return wrapped(w->grid, cell_plus(cell, neighbour_offset(IN_3D ? k : k & 7)));
}

// The neighbour that shares side k.
FUNCTION Cell side_neighbour_of(World* w, Cell cell, int k) {
  return wrapped(w->grid, cell_plus(cell, closed_offset(IN_3D ? k : 2 * k)));
}

// The cell must be inside the world.
FUNCTION bool is_closed_towards(World* w, Cell cell, int k) {
  if (IN_3D)
    return is_solid(w->grid, w->walls, cell) || !can_pass(w->grid, w->walls, cell, neighbour_offset(k));
  return w->closed[index_of(w->grid, cell)] >> k & 1;
}

FUNCTION bool is_open_towards(World* w, Cell cell, int k) {
  cell = wrapped(w->grid, cell);
  return is_inside(w->grid, cell) && !is_closed_towards(w, cell, k);
}

// One of the set bits, at random.
FUNCTION int any_bit_of(World* w, uint bits) {
  for (uint skipped = popcount(bits) > 1 ? random_below(&w->random, popcount(bits)) : 0; skipped > 0;
       --skipped)
    bits &= bits - 1;
  return popcount(~bits & (bits - 1));
}

FUNCTION Cell free_neighbour_of(World* w, Cell cell) {
  cell = wrapped(w->grid, cell);
  if (!is_inside(w->grid, cell)) return cell;
  uint free = 0;
  for (int k = 0; k < neighbour_count; ++k)
    free |= (uint)(!is_closed_towards(w, cell, k) && read_head_count(w, neighbour_of(w, cell, k)) == 0) << k;
  return free == 0 ? cell : neighbour_of(w, cell, any_bit_of(w, free));
}

// With `sign` -1 it faces downhill.
FUNCTION bool face_uphill(World* w, int field, Body* body, float sign, uint site) {
  if (!is_field(w, field, site) || !is_in_world(w, *body, site)) return false;
  GLOBAL const float* values = w->fields + plane_start(w->grid, field);
  Cell cell = cell_of(*body);
  uint best = 0;
  float highest = sign * values[index_of(w->grid, cell)];
  UNROLL
  for (int k = 0; k < neighbour_count; ++k) {
    float value =
        sign * values[index_of(w->grid, is_closed_towards(w, cell, k) ? cell : neighbour_of(w, cell, k))];
    best = value > highest ? 1u << k : value == highest && best != 0 ? best | 1u << k : best;
    highest = larger(value, highest);
  }
  if (best != 0) face_neighbour(w, body, any_bit_of(w, best));
  return best != 0;
}

FUNCTION Cell random_cell(World* w) {
  int x = random_below(&w->random, w->grid.width);
  Cell cell = cell_at(x, random_below(&w->random, w->grid.height));
  SET_Z(cell, random_below(&w->random, w->grid.depth));
  return cell;
}

// Returns `otherwise` if there is none.
FUNCTION Cell random_empty_cell(World* w, Cell otherwise) {
  uint cells = cell_count(w->grid), empty = w->empty_before[cells];
  if (empty == 0) return otherwise;
  return numbered_cell(w->grid, last_at_most(w->empty_before, cells, random_below(&w->random, empty)));
}

FUNCTION float turn_between(World* w, float from, float to, uint site) {
  return (float)(int)(checked_angle(w, to, site) - checked_angle(w, from, site)) * (360 / 4294967296.0f);
}
