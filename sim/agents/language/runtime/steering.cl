// Finding patches, and turning.

FUNCTION Cell neighbour_of(World* w, Cell cell, int k) {
  Cell offset = neighbour_offset(k & 7);
  return wrapped(w->grid, cell_at(cell.x + offset.x, cell.y + offset.y));
}

FUNCTION bool is_open_towards(World* w, Cell cell, int k) {
  cell = wrapped(w->grid, cell);
  return is_inside(w->grid, cell) && !(w->closed[index_of(w->grid, cell)] >> k & 1);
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
  uint closed = is_inside(w->grid, cell) ? w->closed[index_of(w->grid, cell)] : 255, free = 0;
  for (int k = 0; k < 8; ++k)
    free |= (uint)(!(closed >> k & 1) && read_head_count(w, neighbour_of(w, cell, k)) == 0) << k;
  return free == 0 ? cell : neighbour_of(w, cell, any_bit_of(w, free));
}

// With `sign` -1 it faces downhill.
FUNCTION bool face_uphill(World* w, int field, Body* body, float sign, uint site) {
  if (!is_field(w, field, site) || !is_in_world(w, *body, site)) return false;
  GLOBAL const float* values = w->fields + plane_start(w->grid, field);
  Cell cell = cell_of(*body);
  uint closed = w->closed[index_of(w->grid, cell)], best = 0;
  float highest = sign * values[index_of(w->grid, cell)];
  UNROLL
  for (int k = 0; k < 8; ++k) {
    float value = sign * neighbour_value(w->grid, values, closed, cell, k);
    best = value > highest ? 1u << k : value == highest && best != 0 ? best | 1u << k : best;
    highest = larger(value, highest);
  }
  if (best != 0) body->heading = (uint)any_bit_of(w, best) << 29;
  return best != 0;
}

FUNCTION void face_along(World* w, Body* body, Vector way, uint site) {
  if (way.x != 0 || way.y != 0) body->heading = binary_angle(vec_angle(w, way, site));
}

FUNCTION void turn_body_towards(World* w, Body* body, float degrees, float most, uint site) {
  long wanted = (int)(checked_angle(w, degrees, site) - body->heading);
  long limit = checked_angle(w, magnitude(most) > 180 ? 180.0f : magnitude(most), site);
  if (most < 0) wanted = (int)((uint)wanted + 0x80000000u);
  body->heading += (uint)(wanted > limit ? limit : wanted < -limit ? -limit : wanted);
}

FUNCTION Cell random_cell(World* w) {
  int x = random_below(&w->random, w->grid.width);
  return cell_at(x, random_below(&w->random, w->grid.height));
}

// Returns `otherwise` if there is none.
FUNCTION Cell random_empty_cell(World* w, Cell otherwise) {
  uint cells = (uint)w->grid.width * w->grid.height, empty = w->empty_before[cells];
  if (empty == 0) return otherwise;
  uint number = last_at_most(w->empty_before, cells, random_below(&w->random, empty));
  return cell_at(number % w->grid.width, number / w->grid.width);
}

FUNCTION float turn_between(World* w, float from, float to, uint site) {
  return (float)(int)(checked_angle(w, to, site) - checked_angle(w, from, site)) * (360 / 4294967296.0f);
}
