// Choosing among the eight neighbouring patches, and turning.

#include "sim/agents/language/runtime/accessors.cl"

FUNCTION Cell neighbour_of(World* w, Cell cell, int k) {
  Cell offset = neighbour_offset(k & 7);
  return wrapped(w->grid, cell_at(cell.x + offset.x, cell.y + offset.y));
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
FUNCTION bool face_uphill(World* w, int field, Body* body, float sign, uint line) {
  if (!is_field(w, field, line) || !is_in_world(w, *body, line)) return false;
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

FUNCTION void turn_body_towards(World* w, Body* body, float degrees, float most, uint line) {
  long wanted = (int)(checked_angle(w, degrees, line) - body->heading);
  long limit = checked_angle(w, magnitude(most) > 180 ? 180.0f : magnitude(most), line);
  if (most < 0) wanted = (int)((uint)wanted + 0x80000000u);
  body->heading += (uint)(wanted > limit ? limit : wanted < -limit ? -limit : wanted);
}

FUNCTION Cell random_cell(World* w) {
  int x = random_below(&w->random, w->grid.width);
  return cell_at(x, random_below(&w->random, w->grid.height));
}

FUNCTION bool is_same_cell(Cell a, Cell b) {
  return a.x == b.x && a.y == b.y;
}

FUNCTION float turn_between(World* w, float from, float to, uint line) {
  return (float)(int)(checked_angle(w, to, line) - checked_angle(w, from, line)) * (360 / 4294967296.0f);
}

#define rule_neighbour(w, patch, k) neighbour_of(w, patch, AS_INT(k))
#define rule_free_neighbour(w, patch) free_neighbour_of(w, patch)
#define rule_random_patch(w) random_cell(w)
#define rule_same_patch(a, b) is_same_cell(a, b)
#define rule_move_to(w, self, patch) place_at(w, &(self)->body, middle_of(patch), __LINE__)
#define rule_uphill(w, field, self) face_uphill(w, field, &(self)->body, 1, __LINE__)
#define rule_downhill(w, field, self) face_uphill(w, field, &(self)->body, -1, __LINE__)
#define rule_turn_towards(w, self, angle, most) turn_body_towards(w, &(self)->body, angle, most, __LINE__)
#define rule_angle_between(from, to) turn_between(world, from, to, __LINE__)
