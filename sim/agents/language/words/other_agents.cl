// Finding other agents, acting on them, and births and deaths.
// A breed that a rule loops over is sorted by bin and then by id, so a row of bins is one range of slots.

#include "sim/agents/language/words/globals.cl"

// The shortest signed distance along an axis of `size` cells, in cells.
FUNCTION float offset_along_axis(uint from, uint to, int size, bool wraps) {
  uint direct = to > from ? to - from : from - to, round = ((uint)size << 16) - direct;
  bool goes_round = wraps && round < direct;
  return (float)(goes_round ? round : direct) * ((to >= from) != goes_round ? 1 / 65536.0f : -1 / 65536.0f);
}

FUNCTION rule_Vec shortest_offset(World* w, Body from, Body to) {
  return vec_of(offset_along_axis(from.x, to.x, w->grid.width, w->grid.wraps_x),
                offset_along_axis(from.y, to.y, w->grid.height, w->grid.wraps_y));
}

FUNCTION Body body_at(World* w, rule_Vec place, uint line) {
  Body body = {0, 0, 0, 0};
  place_body(w, &body, place.x, place.y, line);
  return body;
}

// Bins along one axis. They may run on across an edge that wraps, but none comes twice.
typedef struct {
  uint first, count;
} Span;

FUNCTION Span span_of(uint place, long reach, int size, bool wraps, uint shift, uint bins) {
  int low = (int)((place - reach) >> 16), high = (int)((place + reach) >> 16);
  Span span = {0, bins};
  if (wraps && high - low + (1 << shift) >= size) return span;
  span.first = (low >= 0 ? low : wraps ? low + size : 0) >> shift;
  uint last = (high < size ? high : wraps ? high - size : size - 1) >> shift;
  span.count = last - span.first + 1 + (last < span.first ? bins : 0);
  return span;
}

// Where a loop over neighbours has got to.
typedef struct {
  Body centre;
  float square_of_radius;  // If this is negative, the search is of the centre's patch.
  Span columns, rows;
  bool is_past_edge;  // The part of this row that lies across the edge comes next.
  uint next, end;     // The slots that are left of the present range.
  bool goes_on;
} NeighbourCursor;

FUNCTION NeighbourCursor cursor_near(World* w, int breed, Body centre, float radius, uint line) {
  Bins bins = w->breed_views[breed].bins;
  bool is_valid = require(w, radius >= 0 && radius <= 1e5f, fault_bad_radius, line);
  if (!is_in_world(w, centre, line)) centre = body_on(cell_at(0, 0), 0);
  // A little more, as distances are rounded.
  long reach = is_valid ? (long)(radius * 65537.0f) + 2 : 0;
  NeighbourCursor cursor = {centre,
                            is_valid ? radius * radius : 0,
                            span_of(centre.x, reach, w->grid.width, w->grid.wraps_x, bins.shift, bins.across),
                            span_of(centre.y, reach, w->grid.height, w->grid.wraps_y, bins.shift, bins.down),
                            false,
                            0,
                            0,
                            true};
  return cursor;
}

FUNCTION NeighbourCursor cursor_on(World* w, int breed, Cell cell) {
  cell = wrapped(w->grid, cell);
  uint shift = w->breed_views[breed].bins.shift;
  NeighbourCursor cursor = {body_on(cell, 0),
                            -1,
                            {(uint)cell.x >> shift, 1},
                            {(uint)cell.y >> shift, is_inside(w->grid, cell) ? 1u : 0u},
                            false,
                            0,
                            0,
                            true};
  return cursor;
}

FUNCTION void take_next_range(BreedView seen, NeighbourCursor* cursor) {
  GLOBAL const uint* row = seen.starts + cursor->rows.first * seen.bins.across;
  uint end = cursor->columns.first + cursor->columns.count;
  cursor->next = row[cursor->is_past_edge ? 0 : cursor->columns.first];
  cursor->end = row[cursor->is_past_edge ? end - seen.bins.across : min(end, seen.bins.across)];
  cursor->is_past_edge = !cursor->is_past_edge && end > seen.bins.across;
  if (cursor->is_past_edge) return;
  cursor->rows.first = cursor->rows.first + 1 == seen.bins.down ? 0 : cursor->rows.first + 1;
  cursor->rows.count -= 1;
}

// The slot of the next agent, or NO_SLOT.
FUNCTION uint next_slot(World* w, int breed, NeighbourCursor* cursor) {
  for (;;) {
    if (cursor->next == cursor->end) {
      if (cursor->rows.count == 0) return NO_SLOT;
      take_next_range(w->breed_views[breed], cursor);
      continue;
    }
    uint slot = cursor->next++;
    Body body = load_body(w->breed_views[breed].bodies, slot);
    rule_Vec way = shortest_offset(w, cursor->centre, body);
    bool is_there = cursor->square_of_radius < 0
                        ? ((body.x ^ cursor->centre.x) | (body.y ^ cursor->centre.y)) >> 16 == 0
                        : vec_dot(way, way) <= cursor->square_of_radius;
    if (is_there && !(breed == w->own_breed && slot == w->own_slot)) return slot;
  }
}

// A rule that ignores the result of `occupant` can hold a variable that is no agent.
FUNCTION bool is_agent(World* w, int breed, uint slot, uint line) {
  return require(w, slot < w->breed_views[breed].bins.count, fault_no_agent, line);
}

// `variable` is the variable's place in the breed's state, times 4, plus its type.
FUNCTION void give_to(World* w, int breed, uint slot, uint variable, long amount, uint line) {
  if (!is_agent(w, breed, slot, line)) return;
  add_to_sum(w, w->breed_views[breed].gifts + 2 * ((size_t)slot * state_words_of(breed) + variable / 4),
             amount, line);
}

FUNCTION void kill_agent(World* w, int breed, uint slot, uint line) {
  if (is_agent(w, breed, slot, line)) atomic_or(w->breed_views[breed].life_events + slot, DIES_FLAG);
}

FUNCTION void claim_other(World* w, int breed, uint slot, uint line) {
  if (!is_agent(w, breed, slot, line)) return;
  w->claim_kind = claim_made_on_agent;
  w->claim = cell_at(slot, breed);
  w->claimed_bid = w->breed_views[breed].bids + slot;
}

FUNCTION void hatch_from(World* w, int breed, uint slot, int count, uint line) {
  if (!require(w, breed == w->own_breed && slot == w->own_slot, fault_not_itself, line)) return;
  if (require(w, count >= 0 && count <= most_at_a_birth - (int)w->offspring, fault_bad_birth_count, line))
    w->offspring += count;
}

FUNCTION void end_life(World* w, int breed, uint slot, uint line) {
  if (require(w, breed == w->own_breed && slot == w->own_slot, fault_not_itself, line)) w->dies = true;
}

FUNCTION void sprout_on(World* w, int breed, Cell cell, int count, uint line) {
  cell = wrapped(w->grid, cell);
  if (!require(w, count >= 0 && count <= most_at_a_birth, fault_bad_birth_count, line) || count == 0) return;
  if (!require(w, is_inside(w->grid, cell), fault_beyond_edge, line)) return;
  if (is_solid(w->grid, w->walls, cell)) note(w, note_sprout_in_wall, line);
  uint before = atomic_add(w->breed_views[breed].sprouts + index_of(w->grid, cell), (uint)count);
  require(w, before + count > before, fault_bad_birth_count, line);
}

// An agent's type tells its breed by the size that a member points to. As that is a constant, a kernel can
// keep its views of breeds in registers.
#define BREED_OF(agent) ((int)sizeof(*(agent)->breed_tag) - 1)

// The slot is stored plus 1, so that a new variable, which is all zeros, has NO_SLOT.
#define SLOT_OF(agent) ((agent)->slot_plus_one - 1)

// The outer loops run once, and are there only to declare their variables.
#define FOR_EACH_AGENT(w, Type, name, first_cursor)                                                        \
  for (NeighbourCursor cursor_##name = first_cursor; cursor_##name.goes_on; cursor_##name.goes_on = false) \
    for (Type copy_##name; cursor_##name.goes_on; cursor_##name.goes_on = false)                           \
      for (const Type* name = &copy_##name;                                                                \
           fetch_##Type(w, next_slot(w, number_of_##Type, &cursor_##name), &copy_##name);)

#define rule_for_each_near(w, Type, name, self, radius) \
  FOR_EACH_AGENT(w, Type, name, cursor_near(w, number_of_##Type, (self)->body, radius, __LINE__))
#define rule_for_each_around(w, Type, name, place, radius) \
  FOR_EACH_AGENT(w, Type, name,                            \
                 cursor_near(w, number_of_##Type, body_at(w, place, __LINE__), radius, __LINE__))
#define rule_for_each_on(w, Type, name, patch) \
  FOR_EACH_AGENT(w, Type, name, cursor_on(w, number_of_##Type, patch))
#define rule_offset(w, self, other) shortest_offset(w, (self)->body, (other)->body)
#define rule_way_to(w, self, place) shortest_offset(w, (self)->body, body_at(w, place, __LINE__))

#define rule_give(w, other, name, amount)                                                      \
  ((void)(other)->name,                                                                        \
   give_to(w, BREED_OF(other), SLOT_OF(other), variable_##name(BREED_OF(other)),               \
           variable_##name(BREED_OF(other)) % 4 == type_float ? parts_of(w, amount, __LINE__)  \
                                                              : (long)WHOLE(amount, __LINE__), \
           __LINE__))
#define rule_kill(w, other) kill_agent(w, BREED_OF(other), SLOT_OF(other), __LINE__)
#define rule_claim_agent(w, other) claim_other(w, BREED_OF(other), SLOT_OF(other), __LINE__)

#define rule_hatch(w, self, count) hatch_from(w, BREED_OF(self), SLOT_OF(self), AS_INT(count), __LINE__)
#define rule_die(w, self) end_life(w, BREED_OF(self), SLOT_OF(self), __LINE__)
#define rule_sprout(w, Type, patch, count) sprout_on(w, number_of_##Type, patch, AS_INT(count), __LINE__)
