// Where an agent is, and how it moves.

FUNCTION Vector position_of(Body body) {
  return vec_of(body.x * 0x1p-16f, body.y * 0x1p-16f);
}

// Cutting off the bits that a float has no room for keeps the position inside the agent's own patch.
FUNCTION float coordinate_of(uint fixed) {
  float nearest = (float)fixed;
  return ((long)nearest >> 16 == fixed >> 16 ? nearest : float_from(bits_of(nearest) - 1)) * 0x1p-16f;
}

FUNCTION Cell cell_ahead(World* w, Body body, float degrees, float distance, uint site) {
  return cell_beyond(body, checked_offset(w, body.heading + checked_angle(w, degrees, site), distance, site));
}

FUNCTION bool go_forward(World* w, Body* body, float distance, uint site) {
  return move_body(w->grid, w->walls, body, checked_offset(w, body->heading, distance, site));
}

FUNCTION bool could_go(World* w, Body body, float degrees, float distance, uint site) {
  body.heading += checked_angle(w, degrees, site);
  return go_forward(w, &body, distance, site);
}

// Wraps where the edges do, and stops at the others.
FUNCTION void place_body(World* w, Body* body, float x, float y, uint site) {
  if (!require(w, magnitude(x) <= 1e9f && magnitude(y) <= 1e9f, fault_bad_position, site)) return;
  Cell cell = wrapped(w->grid, cell_at(floor_int(x), floor_int(y)));
  body->x = (uint)within_int(cell.x, 0, w->grid.width - 1) << 16 | min(to_fixed(x - round_down(x)), 0xFFFFu);
  body->y = (uint)within_int(cell.y, 0, w->grid.height - 1) << 16 | min(to_fixed(y - round_down(y)), 0xFFFFu);
}

// A random cell, and a different one for each id until there are no more.
FUNCTION Cell cell_for_id(World* w, uint id) {
  uint last = (uint)w->grid.width * (uint)w->grid.height - 1;
  uint number = shuffle_up_to(id > last ? id % (last + 1) : id, last, key_of(w->launch));
  return cell_at(number % w->grid.width, number / w->grid.width);
}

FUNCTION void place_at(World* w, Body* body, Vector at, uint site) {
  place_body(w, body, at.x, at.y, site);
  w->jump_site = site;
}

// Rounds to the nearest 65536th of a cell, halves away from 0, so that a move and its opposite cancel.
FUNCTION bool move_by(World* w, Body* body, Vector way, uint site) {
  if (!require(w, magnitude(way.x) <= 32000.0f && magnitude(way.y) <= 32000.0f, fault_bad_distance, site))
    return false;
  Offset offset = {sign_of(way.x) * (int)round_nearest(magnitude(way.x) * 65536.0f),
                   sign_of(way.y) * (int)round_nearest(magnitude(way.y) * 65536.0f)};
  return move_body(w->grid, w->walls, body, offset);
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
