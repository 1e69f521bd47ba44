// Finding the agents and the patches nearby.
// A breed that a rule loops over is sorted by bin and then by id, so a row of bins is one range of slots.

// The shortest signed distance along an axis of `size` cells, in cells.
FUNCTION float offset_along_axis(uint from, uint to, int size, bool wraps) {
  uint direct = to > from ? to - from : from - to, round = ((uint)size << 16) - direct;
  bool goes_round = wraps && round < direct;
  return (float)(goes_round ? round : direct) * ((to >= from) != goes_round ? 1 / 65536.0f : -1 / 65536.0f);
}

// Within a loop over neighbours, the device's compiler sees that this is the offset which the loop has worked
// out.
FUNCTION Vector shortest_offset(World* w, Body from, Body to) {
  if (w->knows_way && from.x == w->way_from.x && from.y == w->way_from.y && to.x == w->way_to.x &&
      to.y == w->way_to.y && Z_OF(from) == Z_OF(w->way_from) && Z_OF(to) == Z_OF(w->way_to))
    return w->way;
  return vec_in(offset_along_axis(from.x, to.x, w->grid.width, w->grid.wraps_x),
                offset_along_axis(from.y, to.y, w->grid.height, w->grid.wraps_y),
                offset_along_axis(Z_OF(from), Z_OF(to), w->grid.depth, w->grid.wraps_z));
}

FUNCTION float squared_distance(World* w, Body from, Body to) {
  Vector way = shortest_offset(w, from, to);
  return vec_dot(way, way);
}

FUNCTION Body body_at(World* w, Vector place, uint site) {
  Body body = {0, 0, 0, 0};
  place_body(w, &body, place, site);
  return body;
}

// Bins along one axis. They may run on across an edge that wraps, but none comes twice.
typedef struct {
  uint first, count;
  uint centre;   // The centre's coordinate, plus the world's size if the first bin lies across the edge from
                 // it.
  bool is_wide;  // It goes all round the world, or is too long for an offset to fit in an int.
} Span;

FUNCTION Span span_of(uint place, long reach, int size, bool wraps, uint shift, uint bins) {
  int low = (int)((place - reach) >> 16), high = (int)((place + reach) >> 16);
  Span span = {0, bins, place, true};
  if (wraps && high - low + (1 << shift) >= size) return span;
  span.first = (low >= 0 ? low : wraps ? low + size : 0) >> shift;
  uint last = (high < size ? high : wraps ? high - size : size - 1) >> shift;
  span.count = last - span.first + 1 + (last < span.first ? bins : 0);
  span.centre += wraps && low < 0 ? (uint)size << 16 : 0;
  span.is_wide = high - low + (2 << shift) >= 0x7FFF;
  return span;
}

enum { within_radius, on_patch, beside_patch };

// Where a loop over neighbours has got to.
typedef struct {
  int kind;
  Body centre;
  float square_of_radius;
  uint left_out;  // The slot of an agent that is not to be found, or NO_SLOT.
  Span columns, rows;
  bool is_past_edge;    // The part of this row that lies across the edge comes next.
  uint next, end;       // The slots that are left of the present range.
  uint from_x, from_y;  // An agent of that range has its own position less this as its offset.
#if IN_3D
  Span slices, all_rows;  // `rows` begins again in each slice.
  uint from_z;
#endif
} NeighbourCursor;

FUNCTION uint own_slot_in(World* w, int breed) {
  return breed == w->own_breed ? w->own_slot : NO_SLOT;
}

#if IN_3D
FUNCTION void begin_slices(NeighbourCursor* cursor, Span slices) {
  cursor->slices = slices;
  cursor->all_rows = cursor->rows;
}

// Call this when a slice has no rows left.
FUNCTION void next_slice(NeighbourCursor* cursor) {
  if (--cursor->slices.count == 0) return;
  cursor->slices.first += 1;
  cursor->rows = cursor->all_rows;
}
#endif

FUNCTION NeighbourCursor leaving_out(NeighbourCursor cursor, uint slot) {
  cursor.left_out = slot;
  return cursor;
}

FUNCTION NeighbourCursor cursor_near(World* w, int breed, Body centre, float radius, uint site) {
  Bins bins = w->breed_views[breed].bins;
  bool is_valid = require(w, radius >= 0 && radius <= 1e5f, fault_bad_radius, site);
  if (!is_in_world(w, centre, site)) is_valid = false;
  // A little more, as distances are rounded.
  long reach = is_valid ? (long)(radius * 65537.0f) + 2 : 0;
  NeighbourCursor cursor = ALL_ZERO;
  cursor.kind = within_radius;
  cursor.centre = centre;
  cursor.square_of_radius = radius * radius;
  cursor.left_out = own_slot_in(w, breed);
  cursor.columns = span_of(centre.x, reach, w->grid.width, w->grid.wraps_x, bins.shift, bins.across);
  cursor.rows = span_of(centre.y, reach, w->grid.height, w->grid.wraps_y, bins.shift, bins.down);
  cursor.rows.count *= is_valid;
#if IN_3D
  begin_slices(&cursor, span_of(centre.z, reach, w->grid.depth, w->grid.wraps_z, bins.shift, bins.deep));
#endif
  return cursor;
}

FUNCTION NeighbourCursor cursor_on(World* w, int breed, Cell cell) {
  cell = wrapped(w->grid, cell);
  uint shift = w->breed_views[breed].bins.shift;
  NeighbourCursor cursor = ALL_ZERO;
  cursor.kind = on_patch;
  cursor.centre = body_on(cell, 0);
  cursor.left_out = own_slot_in(w, breed);
  cursor.columns.first = (uint)cell.x >> shift;
  cursor.columns.count = 1;
  cursor.rows.first = (uint)cell.y >> shift;
  cursor.rows.count = is_inside(w->grid, cell);
#if IN_3D
  Span slice = {(uint)cell.z >> shift, 1, 0, false};
  begin_slices(&cursor, slice);
#endif
  return cursor;
}

FUNCTION NeighbourCursor cursor_beside(World* w, int breed, Cell cell) {
  cell = wrapped(w->grid, cell);
  bool is_there = is_inside(w->grid, cell);
  NeighbourCursor cursor = cursor_near(w, breed, body_on(is_there ? cell : cell_at(0, 0), 0), 1, 0);
  cursor.kind = beside_patch;
  cursor.rows.count *= is_there;
  return cursor;
}

FUNCTION bool is_beside(World* w, Body centre, Body body) {
  Vector way = shortest_offset(w, centre, body_on(cell_of(body), 0));
  return larger(larger(magnitude(way.x), magnitude(way.y)), magnitude(Z_OF(way))) == 1;
}

// A range that has slots left was ended by a `break`, which ends the whole loop.
FUNCTION bool next_range(World* w, int breed, NeighbourCursor* cursor) {
  if (cursor->next != cursor->end || cursor->rows.count == 0) return false;
  BreedView seen = w->breed_views[breed];
  GLOBAL const uint* row = seen.starts + cursor->rows.first * seen.bins.across;
#if IN_3D
  if (cursor->slices.first == seen.bins.deep) {
    cursor->slices.first = 0;
    cursor->slices.centre -= (uint)w->grid.depth << 16;
  }
  row += cursor->slices.first * seen.bins.down * seen.bins.across;
  cursor->from_z = cursor->slices.centre;
#endif
  uint end = cursor->columns.first + cursor->columns.count;
  cursor->next = row[cursor->is_past_edge ? 0 : cursor->columns.first];
  cursor->end = row[cursor->is_past_edge ? end - seen.bins.across : min(end, seen.bins.across)];
  cursor->from_x = cursor->columns.centre - (cursor->is_past_edge ? (uint)w->grid.width << 16 : 0);
  cursor->from_y = cursor->rows.centre;
  cursor->is_past_edge = !cursor->is_past_edge && end > seen.bins.across;
  if (cursor->is_past_edge) return true;
  cursor->rows.count -= 1;
  if (++cursor->rows.first == seen.bins.down) {
    cursor->rows.first = 0;
    cursor->rows.centre -= (uint)w->grid.height << 16;
  }
#if IN_3D
  if (cursor->rows.count == 0) next_slice(cursor);
#endif
  return true;
}

// Whether the agent in the cursor's slot is one of those that it looks for.
FUNCTION bool is_neighbour(World* w, int breed, const NeighbourCursor* cursor) {
  Body body = load_body(w->breed_views[breed].bodies, cursor->next), centre = cursor->centre;
  bool is_wanted = cursor->next != cursor->left_out;
  if (cursor->kind == beside_patch) return is_wanted && is_beside(w, centre, body);
  if (cursor->kind == on_patch) return is_wanted && is_same_cell(cell_of(body), cell_of(centre));
  w->knows_way = false;
  bool is_wide = cursor->columns.is_wide || cursor->rows.is_wide;
  Vector way = vec_of((int)(body.x - cursor->from_x) * 0x1p-16f, (int)(body.y - cursor->from_y) * 0x1p-16f);
#if IN_3D
  is_wide = is_wide || cursor->slices.is_wide;
  way.z = (int)(body.z - cursor->from_z) * 0x1p-16f;
#endif
  w->way = is_wide ? shortest_offset(w, centre, body) : way;
  w->way_from = centre;
  w->way_to = body;
  // Beyond the radius, there may be a shorter way round the other side.
  return w->knows_way = is_wanted & (vec_dot(w->way, w->way) <= cursor->square_of_radius);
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
  Span span = {(uint)-before, (uint)(before + after + 1), 0, false};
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
#if IN_3D
  begin_slices(&disc, span_within(centre.z, (int)radius, w->grid.depth, w->grid.wraps_z));
#endif
  return disc;
}

FUNCTION bool next_in_disc(World* w, NeighbourCursor* disc, Cell* cell) {
  while (disc->rows.count > 0) {
    Cell offset = cell_at((int)(disc->columns.first + disc->next), (int)disc->rows.first);
    SET_Z(offset, (int)disc->slices.first);
    if (++disc->next == disc->columns.count) {
      disc->next = 0;
      disc->rows.first += 1;
      disc->rows.count -= 1;
    }
#if IN_3D
    if (disc->rows.count == 0) next_slice(disc);
#endif
    Vector way = vec_from(offset);
    if (vec_dot(way, way) > disc->square_of_radius) continue;
    *cell = wrapped(w->grid, cell_plus(cell_of(disc->centre), offset));
    return true;
  }
  return false;
}
