// Reading and writing fields and layers.

// Reading. Beyond an edge that does not wrap, everything is 0.

FUNCTION float read_field(World* w, int field, Cell cell, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, site) || !is_inside(w->grid, cell)) return 0;
  return w->fields[plane_start(w->grid, field) + index_of(w->grid, cell)];
}

FUNCTION int read_layer(World* w, int layer, Cell cell, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_layer(w, layer, site) || !is_inside(w->grid, cell)) return 0;
  return w->layers[plane_start(w->grid, layer - first_layer) + index_of(w->grid, cell)];
}

FUNCTION bool is_wall(World* w, Cell cell) {
  return is_solid(w->grid, w->walls, wrapped(w->grid, cell));
}

// A patch's rule sees at once what it has set on its own patch.
FUNCTION float read_own_field(World* w, int field, Cell cell, uint site) {
  if (!w->holds_fields || !is_same_cell(cell, w->own) || !is_field(w, field, site))
    return read_field(w, field, cell, site);
  // An index that is not a constant would keep all of the World out of registers.
  float value = 0;
  UNROLL
  for (int each = 0; each < FIELD_COUNT; ++each) value = each == field ? w->own_fields[each] : value;
  return value;
}

FUNCTION int read_own_layer(World* w, int layer, Cell cell, uint site) {
  uint change =
      is_same_cell(cell, w->own) && is_layer(w, layer, site) ? w->own_layers[layer - first_layer] : 0;
  return (int)((uint)read_layer(w, layer, cell, site) + change);
}

// A distance is negative if there is no way.
FUNCTION float walking_distance(World* w, GLOBAL const uint* distances, Cell cell) {
  cell = wrapped(w->grid, cell);
  return is_inside(w->grid, cell) ? float_from(distances[number_of(w->grid, cell)]) : -1.0f;
}

FUNCTION float read_convolution(World* w, GLOBAL const uint* planes, int turn, Cell cell) {
  cell = wrapped(w->grid, cell);
  return is_inside(w->grid, cell) ? float_from(planes[plane_start(w->grid, turn) + index_of(w->grid, cell)])
                                  : 0.0f;
}

FUNCTION int read_head_count(World* w, Cell cell) {
  cell = wrapped(w->grid, cell);
  return is_inside(w->grid, cell) ? (int)w->head_counts[index_of(w->grid, cell)] : 0;
}

#if !IN_3D
FUNCTION float read_direction(World* w, int field, Cell cell, float sign, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, site) || !is_inside(w->grid, cell)) return 0;
  return extreme_direction(w->grid, w->fields + plane_start(w->grid, field),
                           w->closed[index_of(w->grid, cell)], cell, sign);
}
#endif

FUNCTION Vector read_gradient(World* w, int field, Cell cell, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, site) || !is_inside(w->grid, cell)) return vec_of(0, 0);
  float4 rise =
      gradient_of(w->grid, w->fields + plane_start(w->grid, field), w->closed[index_of(w->grid, cell)], cell);
  return vec_from(rise);
}

// Writing. Nothing written can be read before the phase ends.

FUNCTION void make_deposit(World* w, int field, Cell cell, float drops, uint site) {
  if (!is_field(w, field, site) || !require(w, deposit_plane_of(field) >= 0, fault_no_drop, site)) return;
  if (!require(w, is_finite(drops), fault_bad_value, site)) return;
  if (!require(w, magnitude(drops) <= 2e6f, fault_deposit_overflow, site) ||
      is_solid(w->grid, w->walls, cell))
    return;
  int parts = (int)fma(drops, (float)parts_of_a_drop, drops < 0 ? -0.5f : 0.5f);
  note_rounding(w, drops * parts_of_a_drop, (float)parts, note_deposit_kept, site);
  // Many agents may be on one cell, and atomic additions to one word wait for each other. So they are pooled
  // first.
  int plane = deposit_plane_of(field);
  parts = pooled(parts, (uint)index_of(w->grid, cell), plane);
  if (parts == 0) return;
  int before = atomic_add(w->deposits + plane_start(w->grid, plane) + index_of(w->grid, cell), parts);
  int after = (int)((uint)before + (uint)parts);
  require(w, (after > before) == (parts > 0), fault_deposit_overflow, site);
}

FUNCTION void add_deposit(World* w, int field, Cell cell, float drops, uint site) {
#ifdef IN_LANES
  UNROLL
  for (int k = 0; k < most_noted_deposits; ++k) {
    Deposit* noted = &w->noted_deposits[k];
    bool is_next = k == w->deposit_count;
    noted->site = is_next ? site : noted->site;
    noted->fault_before = is_next ? w->fault : noted->fault_before;
    noted->field = is_next ? field : noted->field;
    noted->cell.x = is_next ? cell.x : noted->cell.x;
    noted->cell.y = is_next ? cell.y : noted->cell.y;
    SET_Z(noted->cell, is_next ? cell.z : noted->cell.z);
    noted->drops = is_next ? drops : noted->drops;
  }
  w->deposit_count += 1;
#else
  make_deposit(w, field, cell, drops, site);
#endif
}

FUNCTION void change_layer(World* w, int layer, Cell cell, int amount, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_layer(w, layer, site) || !is_inside(w->grid, cell) || amount == 0) return;
  atomic_add(w->layer_changes + plane_start(w->grid, layer - first_layer) + index_of(w->grid, cell), amount);
}

FUNCTION void write_own_field(World* w, int field, float value, uint site) {
  if (!is_field(w, field, site) || w->is_own_solid) return;
  value = checked_value(w, value, fault_bad_value, site);
  UNROLL
  for (int each = 0; each < FIELD_COUNT; ++each)
    w->own_fields[each] = each == field ? value : w->own_fields[each];
}

// `own_layers` holds what this rule has added so far, so that the last value it sets is the one that counts.
FUNCTION void write_own_layer(World* w, int layer, int value, uint site) {
  if (!is_layer(w, layer, site)) return;
  uint change = (uint)value - (uint)read_layer(w, layer, w->own, site);
  change_layer(w, layer, w->own, (int)(change - (uint)w->own_layers[layer - first_layer]), site);
  w->own_layers[layer - first_layer] = (int)change;
}

// Several agents may set one cell, so the greatest value wins. `assignments` has a plane for each field and
// then for each layer. It holds sort keys, or 0 where nothing has been set.
FUNCTION void assign_field(World* w, int field, Cell cell, float value, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, site) || is_solid(w->grid, w->walls, cell)) return;
  atomic_max(w->assignments + plane_start(w->grid, field) + index_of(w->grid, cell),
             key_of_float(checked_value(w, value, fault_bad_value, site)));
}

FUNCTION void assign_layer(World* w, int layer, Cell cell, int value, uint site) {
  cell = wrapped(w->grid, cell);
  if (!is_layer(w, layer, site) || !is_inside(w->grid, cell)) return;
  atomic_max(
      w->assignments + plane_start(w->grid, FIELD_COUNT + layer - first_layer) + index_of(w->grid, cell),
      max((uint)value ^ 0x80000000u, 1u));
}
