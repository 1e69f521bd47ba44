// The only ways in which rule code reaches the world. Each checks what it is given; on a fault it notes the
// rule's line and carries on with a harmless value, so the device stays usable.
// Before this file come FIELD_COUNT and its like, deposit_plane_of() and Params, made from the model.

#include "compute/tally.cl"
#include "sim/agents/engine/bins.cl"
#include "sim/agents/engine/wide_sums.cl"
#include "sim/agents/language/runtime/fetch_ahead.cl"
#include "sim/agents/look/paint_types.h"
#include "sim/fields/fault.cl"

// The parameters of every rule's kernel. The host binds them by name, in rule_launcher.cpp.
#define WORLD_PARAMETERS                                                                                    \
  GLOBAL uint4 *RESTRICT bodies, GLOBAL uint *RESTRICT state, GLOBAL uint4 *RESTRICT claims,                \
      GLOBAL uint *life_events, GLOBAL const float *RESTRICT fields, GLOBAL float *RESTRICT next_fields,    \
      GLOBAL int *RESTRICT deposits, GLOBAL const int *RESTRICT layers, GLOBAL int *RESTRICT layer_changes, \
      GLOBAL uchar *walls, GLOBAL const uchar *RESTRICT closed, GLOBAL const uint *RESTRICT head_counts,    \
      GLOBAL uint *RESTRICT bids, GLOBAL uint *RESTRICT globals, GLOBAL const uint *RESTRICT pictures,      \
      GLOBAL FaultRecord *faults, Grid grid, LaunchInfo launch, Params params

// Declares `world`. `member` is an agent's id or a patch's number, and `breed` is -1 for all but an agent.
#define OPEN_WORLD(member, breed, slot)                                                                  \
  World world = {                                                                                        \
      fields,  next_fields, deposits, layers, layer_changes, walls,  closed, head_counts,                \
      globals, pictures,    0,        faults, grid,          launch, params, random_for(launch, member), \
      breed,   slot}

#define OPEN_VIEW(breed, is_seen)                                                           \
  BreedView seen##breed = {bodies##breed, state##breed, starts##breed,  life_events##breed, \
                           bids##breed,   gifts##breed, sprouts##breed, bins##breed};       \
  seen##breed.bins.count *= is_seen;                                                        \
  world.breed_views[breed] = seen##breed

#define NO_SLOT 0xFFFFFFFFu

// A breed as it was when the phase began, and the buffers in which rules leave their changes to it. All but
// `starts` and `sprouts` are indexed by slot.
typedef struct {
  GLOBAL const uint4* bodies;
  GLOBAL const uint* state;
  GLOBAL const uint* starts;  // See bins.cl.
  GLOBAL uint* life_events;
  GLOBAL uint* bids;
  GLOBAL uint* gifts;    // A wide sum for each word of the state.
  GLOBAL uint* sprouts;  // A plane.
  Bins bins;
} BreedView;

typedef struct {
  GLOBAL const float* fields;
  GLOBAL float* next_fields;
  GLOBAL int* deposits;
  GLOBAL const int* layers;
  GLOBAL int* layer_changes;
  GLOBAL const uchar* walls;
  GLOBAL const uchar* closed;
  GLOBAL const uint* head_counts;
  GLOBAL uint* globals;
  GLOBAL const uint* pictures;
  GLOBAL const float4* palette;
  GLOBAL FaultRecord* faults;
  Grid grid;
  LaunchInfo launch;
  Params params;
  Random random;
  int own_breed;
  uint own_slot;
  uint fault;      // Its line, times 256, plus its kind.
  uint jump_line;  // Where the rule last made its agent jump, or 0.
  uint nan_line;   // Where a word last turned a NaN into a number, or 0.
  uint claim_kind;
  Cell claim;  // A patch, or another agent's slot and breed.
  GLOBAL uint* claimed_bid;
  uint offspring;
  bool dies;
  Cell own;  // The patch whose rule this is.
  int own_layers[LAYER_COUNT + 1];
  BreedView breed_views[BREED_COUNT + 1];
} World;

FUNCTION bool require(World* w, bool condition, uint kind, uint line) {
  if (!condition && w->fault == 0) w->fault = line << 8 | kind;
  return condition;
}

FUNCTION void note(World* w, uint flag, uint line) {
  GLOBAL uint* flags = (GLOBAL uint*)(w->faults + fault_records) + line;
  if ((peek(flags) & flag) == 0) atomic_or(flags, flag);
}

// Notes the flag `kept` if rounding changes the amount by at most a tenth, and otherwise the flag after it.
FUNCTION void note_rounding(World* w, float exact, float rounded, uint kept, uint line) {
  if (exact != 0) note(w, magnitude(rounded - exact) <= 0.1f * magnitude(exact) ? kept : 2 * kept, line);
}

// `id` is an agent's, or a patch's number.
FUNCTION void close_world(World* w, int record, int rule, uint id, Cell cell) {
  if (record != faults_of_colours && w->nan_line != 0) note(w, note_hidden_nan, w->nan_line);
  if (w->fault != 0)
    report_fault(w->faults + record, w->launch.key[0], rule, w->launch.step, id, w->fault, cell.x, cell.y);
}

// Some words, such as `min`, return a number when given a NaN. This notes that, so that the user is warned.
FUNCTION float watched_for_nan(World* w, float value, uint line) {
  w->nan_line = value == value ? w->nan_line : line;
  return value;
}

// For the words that take an int. Devices disagree about which int a NaN or a vast float becomes.
FUNCTION OVERLOADED int int_from(World* w, float value, uint line) {
  return require(w, value >= -2147483648.0f && value < 2147483648.0f, fault_bad_int, line) ? (int)value : 0;
}

#define INT_FROM(Whole)                                                \
  FUNCTION OVERLOADED int int_from(World* w, Whole value, uint line) { \
    return (int)value;                                                 \
  }

INT_FROM(int)
INT_FROM(uint)
INT_FROM(long)

// The plus turns a bool or an enum into an int.
#define AS_INT(value) int_from(world, +(value), __LINE__)
#define NOT_NAN(value) watched_for_nan(world, value, __LINE__)

FUNCTION uint checked_angle(World* w, float degrees, uint line) {
  return binary_angle(require(w, magnitude(degrees) <= 1e9f, fault_bad_angle, line) ? degrees : 0.0f);
}

FUNCTION Offset checked_offset(World* w, uint heading, float distance, uint line) {
  return offset_towards(
      heading, require(w, magnitude(distance) <= 32000.0f, fault_bad_distance, line) ? distance : 0.0f);
}

FUNCTION float checked_value(World* w, float value, uint kind, uint line) {
  return require(w, is_finite(value), kind, line) ? flush_tiny(value) : 0.0f;
}

FUNCTION bool is_field(World* w, int field, uint line) {
  return require(w, field >= 0 && field < FIELD_COUNT, fault_not_a_field, line);
}

FUNCTION bool is_layer(World* w, int layer, uint line) {
  return require(w, layer >= first_layer && layer < first_layer + LAYER_COUNT, fault_not_a_layer, line);
}

// A rule can assign to a whole agent, so its body may hold anything.
FUNCTION bool is_in_world(World* w, Body body, uint line) {
  return require(w, is_inside(w->grid, cell_of(body)), fault_made_up_agent, line);
}

// Reading. Beyond an edge that does not wrap, everything is 0.

FUNCTION float read_field(World* w, int field, Cell cell, uint line) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, line) || !is_inside(w->grid, cell)) return 0;
  return w->fields[plane_start(w->grid, field) + index_of(w->grid, cell)];
}

FUNCTION int read_layer(World* w, int layer, Cell cell, uint line) {
  cell = wrapped(w->grid, cell);
  if (!is_layer(w, layer, line) || !is_inside(w->grid, cell)) return 0;
  return w->layers[plane_start(w->grid, layer - first_layer) + index_of(w->grid, cell)];
}

FUNCTION int read_head_count(World* w, Cell cell) {
  cell = wrapped(w->grid, cell);
  return is_inside(w->grid, cell) ? (int)w->head_counts[index_of(w->grid, cell)] : 0;
}

FUNCTION float read_direction(World* w, int field, Cell cell, float sign, uint line) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, line) || !is_inside(w->grid, cell)) return 0;
  return extreme_direction(w->grid, w->fields + plane_start(w->grid, field),
                           w->closed[index_of(w->grid, cell)], cell, sign);
}

FUNCTION float2 read_gradient(World* w, int field, Cell cell, uint line) {
  cell = wrapped(w->grid, cell);
  if (!is_field(w, field, line) || !is_inside(w->grid, cell)) return make_float2(0, 0);
  return gradient_of(w->grid, w->fields + plane_start(w->grid, field), w->closed[index_of(w->grid, cell)],
                     cell);
}

FUNCTION Cell cell_ahead(World* w, const Body* body, float degrees, float distance, uint line) {
  return cell_beyond(*body,
                     checked_offset(w, body->heading + checked_angle(w, degrees, line), distance, line));
}

// Writing. Nothing written can be read before the phase ends.

FUNCTION void add_deposit(World* w, int field, Cell cell, float drops, uint line) {
  if (!is_field(w, field, line) || !require(w, deposit_plane_of(field) >= 0, fault_no_drop, line)) return;
  if (!require(w, is_finite(drops), fault_bad_value, line)) return;
  if (!require(w, magnitude(drops) <= 2e6f, fault_deposit_overflow, line) ||
      is_solid(w->grid, w->walls, cell))
    return;
  int parts = (int)fma(drops, (float)parts_of_a_drop, drops < 0 ? -0.5f : 0.5f);
  note_rounding(w, drops * parts_of_a_drop, (float)parts, note_deposit_kept, line);
  // Many agents may be on one cell, and atomic additions to one word wait for each other. So they are pooled
  // first.
  int plane = deposit_plane_of(field);
  parts = pooled(parts, (uint)index_of(w->grid, cell), plane);
  if (parts == 0) return;
  int before = atomic_add(w->deposits + plane_start(w->grid, plane) + index_of(w->grid, cell), parts);
  int after = (int)((uint)before + (uint)parts);
  require(w, (after > before) == (parts > 0), fault_deposit_overflow, line);
}

FUNCTION void change_layer(World* w, int layer, Cell cell, int amount, uint line) {
  cell = wrapped(w->grid, cell);
  if (!is_layer(w, layer, line) || !is_inside(w->grid, cell) || amount == 0) return;
  atomic_add(w->layer_changes + plane_start(w->grid, layer - first_layer) + index_of(w->grid, cell), amount);
}

FUNCTION void write_own_field(World* w, int field, float value, uint line) {
  if (!is_field(w, field, line) || is_solid(w->grid, w->walls, w->own)) return;
  w->next_fields[plane_start(w->grid, field) + index_of(w->grid, w->own)] =
      checked_value(w, value, fault_bad_value, line);
}

// `own_layers` holds what this rule has added so far, so that the last value it sets is the one that counts.
FUNCTION void write_own_layer(World* w, int layer, int value, uint line) {
  if (!is_layer(w, layer, line)) return;
  uint change = (uint)value - (uint)read_layer(w, layer, w->own, line);
  change_layer(w, layer, w->own, (int)(change - (uint)w->own_layers[layer - first_layer]), line);
  w->own_layers[layer - first_layer] = (int)change;
}

FUNCTION void claim_cell(World* w, Cell cell) {
  w->claim_kind = claim_made;
  w->claim = wrapped(w->grid, cell);
}

// Moving.

FUNCTION bool go_forward(World* w, Body* body, float distance, uint line) {
  return move_body(w->grid, w->walls, body, checked_offset(w, body->heading, distance, line));
}

FUNCTION bool could_go(World* w, Body body, float degrees, float distance, uint line) {
  body.heading += checked_angle(w, degrees, line);
  return go_forward(w, &body, distance, line);
}

// Wraps where the edges do, and stops at the others.
FUNCTION void place_body(World* w, Body* body, float x, float y, uint line) {
  if (!require(w, magnitude(x) <= 1e9f && magnitude(y) <= 1e9f, fault_bad_position, line)) return;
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

FUNCTION int random_index(World* w, int limit, uint line) {
  return require(w, limit > 0, fault_bad_limit, line) ? (int)random_below(&w->random, limit) : 0;
}
