// Finding the agents and the patches nearby.
// A breed that a rule loops over is sorted by bin and then by id, so a row of bins is one range of slots.

// The shortest signed distance along an axis of `size` cells, in cells.
FUNCTION float offset_along_axis(uint from, uint to, int size, bool wraps) {
  uint direct = to > from ? to - from : from - to, round = ((uint)size << 16) - direct;
  bool goes_round = wraps && round < direct;
  return (float)(goes_round ? round : direct) * ((to >= from) != goes_round ? 1 / 65536.0f : -1 / 65536.0f);
}

FUNCTION Vector shortest_offset(World* w, Body from, Body to) {
  return vec_of(offset_along_axis(from.x, to.x, w->grid.width, w->grid.wraps_x),
                offset_along_axis(from.y, to.y, w->grid.height, w->grid.wraps_y));
}

FUNCTION float squared_distance(World* w, Body from, Body to) {
  Vector way = shortest_offset(w, from, to);
  return vec_dot(way, way);
}

FUNCTION Body body_at(World* w, Vector place, uint site) {
  Body body = {0, 0, 0, 0};
  place_body(w, &body, place.x, place.y, site);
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
  float square_of_radius;  // Or -1 for the centre's patch, or -2 for the eight patches round that.
  uint left_out;           // The slot of an agent that is not to be found, or NO_SLOT.
  Span columns, rows;
  bool is_past_edge;  // The part of this row that lies across the edge comes next.
  uint next, end;     // The slots that are left of the present range.
} NeighbourCursor;

FUNCTION uint own_slot_in(World* w, int breed) {
  return breed == w->own_breed ? w->own_slot : NO_SLOT;
}

FUNCTION NeighbourCursor leaving_out(NeighbourCursor cursor, uint slot) {
  cursor.left_out = slot;
  return cursor;
}

FUNCTION NeighbourCursor cursor_near(World* w, int breed, Body centre, float radius, uint site) {
  Bins bins = w->breed_views[breed].bins;
  bool is_valid = require(w, radius >= 0 && radius <= 1e5f, fault_bad_radius, site);
  if (!is_in_world(w, centre, site)) centre = body_on(cell_at(0, 0), 0);
  // A little more, as distances are rounded.
  long reach = is_valid ? (long)(radius * 65537.0f) + 2 : 0;
  NeighbourCursor cursor = {centre,
                            is_valid ? radius * radius : 0,
                            own_slot_in(w, breed),
                            span_of(centre.x, reach, w->grid.width, w->grid.wraps_x, bins.shift, bins.across),
                            span_of(centre.y, reach, w->grid.height, w->grid.wraps_y, bins.shift, bins.down),
                            false,
                            0,
                            0};
  return cursor;
}

FUNCTION NeighbourCursor cursor_on(World* w, int breed, Cell cell) {
  cell = wrapped(w->grid, cell);
  uint shift = w->breed_views[breed].bins.shift;
  NeighbourCursor cursor = {body_on(cell, 0),
                            -1,
                            own_slot_in(w, breed),
                            {(uint)cell.x >> shift, 1},
                            {(uint)cell.y >> shift, is_inside(w->grid, cell) ? 1u : 0u},
                            false,
                            0,
                            0};
  return cursor;
}

FUNCTION NeighbourCursor cursor_beside(World* w, int breed, Cell cell) {
  cell = wrapped(w->grid, cell);
  bool is_there = is_inside(w->grid, cell);
  NeighbourCursor cursor = cursor_near(w, breed, body_on(is_there ? cell : cell_at(0, 0), 0), 1, 0);
  cursor.square_of_radius = -2;
  cursor.rows.count *= is_there;
  return cursor;
}

FUNCTION bool is_beside(World* w, Body centre, Body body) {
  Vector way = shortest_offset(w, centre, body_on(cell_of(body), 0));
  return larger(magnitude(way.x), magnitude(way.y)) == 1;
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
    Vector way = shortest_offset(w, cursor->centre, body);
    bool is_there = cursor->square_of_radius == -2 ? is_beside(w, cursor->centre, body)
                    : cursor->square_of_radius < 0
                        ? ((body.x ^ cursor->centre.x) | (body.y ^ cursor->centre.y)) >> 16 == 0
                        : vec_dot(way, way) <= cursor->square_of_radius;
    if (is_there && slot != cursor->left_out) return slot;
  }
}

// The slots of a breed that has been sorted are in the same order on every device.
FUNCTION uint random_slot(World* w, int breed) {
  uint count = w->breed_views[breed].bins.count;
  return count > 0 ? random_below(&w->random, count) : NO_SLOT;
}

// The patches within a radius are visited row by row. `columns` and `rows` hold the box round them, as
// offsets from the centre, and `next` counts through it. In a world that wraps, the box is cut so that no
// patch comes twice.
FUNCTION Span span_within(int centre, int reach, int size, bool wraps) {
  int before = min(reach, wraps ? size / 2 : centre),
      after = min(reach, wraps ? (size - 1) / 2 : size - 1 - centre);
  Span span = {(uint)-before, (uint)(before + after + 1)};
  return span;
}

FUNCTION NeighbourCursor disc_around(World* w, Cell centre, float radius, uint site) {
  NeighbourCursor disc = ALL_ZERO;
  centre = wrapped(w->grid, centre);
  if (!require(w, radius >= 0 && radius <= 1e5f, fault_bad_radius, site) || !is_inside(w->grid, centre))
    return disc;
  disc.centre = body_on(centre, 0);
  disc.square_of_radius = radius * radius;
  disc.columns = span_within(centre.x, (int)radius, w->grid.width, w->grid.wraps_x);
  disc.rows = span_within(centre.y, (int)radius, w->grid.height, w->grid.wraps_y);
  return disc;
}

FUNCTION bool next_in_disc(World* w, NeighbourCursor* disc, Cell* cell) {
  while (disc->rows.count > 0) {
    int across = (int)(disc->columns.first + disc->next), down = (int)disc->rows.first;
    if (++disc->next == disc->columns.count) {
      disc->next = 0;
      disc->rows.first += 1;
      disc->rows.count -= 1;
    }
    if ((float)across * across + (float)down * down > disc->square_of_radius) continue;
    *cell = wrapped(w->grid, cell_at(cell_of(disc->centre).x + across, cell_of(disc->centre).y + down));
    return true;
  }
  return false;
}
