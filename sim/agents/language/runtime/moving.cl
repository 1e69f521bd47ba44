// Where an agent is, and how it moves.

FUNCTION Vector position_of(Body body) {
  return vec_in(body.x * 0x1p-16f, body.y * 0x1p-16f, Z_OF(body) * 0x1p-16f);
}

// Cutting off the bits that a float has no room for keeps the position inside the agent's own patch.
FUNCTION float coordinate_of(uint fixed) {
  float nearest = (float)fixed;
  return ((long)nearest >> 16 == fixed >> 16 ? nearest : float_from(bits_of(nearest) - 1)) * 0x1p-16f;
}

FUNCTION Vector position_in_patch(Body body) {
  return vec_in(coordinate_of(body.x), coordinate_of(body.y), coordinate_of(Z_OF(body)));
}

FUNCTION Cell cell_ahead(World* w, Body body, float degrees, float distance, uint site) {
  uint angle = checked_angle(w, degrees, site);
  return cell_beyond(body, offset_ahead(body, angle, checked_distance(w, distance, site)));
}

FUNCTION bool go_forward(World* w, Body* body, float distance, uint site) {
  return move_body(w->grid, w->walls, body, offset_ahead(*body, 0, checked_distance(w, distance, site)));
}

FUNCTION bool could_go(World* w, Body body, float degrees, float distance, uint site) {
  uint angle = checked_angle(w, degrees, site);
  return move_body(w->grid, w->walls, &body, offset_ahead(body, angle, checked_distance(w, distance, site)));
}

FUNCTION bool is_at_most(Vector way, float limit) {
  return magnitude(way.x) <= limit && magnitude(way.y) <= limit && magnitude(Z_OF(way)) <= limit;
}

FUNCTION uint fixed_within(int cell, int size, float place) {
  return (uint)within_int(cell, 0, size - 1) << 16 | min(to_fixed(place - round_down(place)), 0xFFFFu);
}

// Wraps where the edges do, and stops at the others.
FUNCTION void place_body(World* w, Body* body, Vector at, uint site) {
  if (!require(w, is_at_most(at, 1e9f), fault_bad_position, site)) return;
  Cell cell = wrapped(w->grid, cell_in(floor_int(at.x), floor_int(at.y), floor_int(Z_OF(at))));
  body->x = fixed_within(cell.x, w->grid.width, at.x);
  body->y = fixed_within(cell.y, w->grid.height, at.y);
  SET_Z(*body, fixed_within(cell.z, w->grid.depth, at.z));
}

// A random cell, and a different one for each id until there are no more.
FUNCTION Cell cell_for_id(World* w, uint id) {
  uint last = cell_count(w->grid) - 1;
  return numbered_cell(w->grid, shuffle_up_to(id > last ? id % (last + 1) : id, last, key_of(w->launch)));
}

FUNCTION void place_at(World* w, Body* body, Vector at, uint site) {
  place_body(w, body, at, site);
  w->jump_site = site;
}

// Rounds to the nearest 65536th of a cell, halves away from 0, so that a move and its opposite cancel.
FUNCTION int nearest_fixed(float cells) {
  return sign_of(cells) * (int)round_nearest(magnitude(cells) * 65536.0f);
}

FUNCTION bool move_by(World* w, Body* body, Vector way, uint site) {
  if (!require(w, is_at_most(way, 32000.0f), fault_bad_distance, site)) return false;
  return move_body(w->grid, w->walls, body,
                   cell_in(nearest_fixed(way.x), nearest_fixed(way.y), nearest_fixed(Z_OF(way))));
}

FUNCTION void claim_cell(World* w, Cell cell) {
  w->claim_kind = claim_made;
  w->claim = wrapped(w->grid, cell);
}

FUNCTION void request_patch(World* w, Body destination, uint kind) {
  w->claim_kind = kind;
  w->destination = destination;
}

FUNCTION void request_birth(World* w, Cell cell) {
  cell = wrapped(w->grid, cell);
  if (is_inside(w->grid, cell)) request_patch(w, body_on(cell, 0), claim_to_hatch);
}
