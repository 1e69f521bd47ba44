// Where agents start: at random, out of walls, one to a patch, or under a brush.

#include "sim/agents/engine/free_ids.cl"

// New agents get a random place and heading. One that lands in a wall 64 times is left there, and sets
// `any_in_wall`.
KERNEL void create_agents(GLOBAL uint4* bodies, GLOBAL uint* state, GLOBAL const uint* initial_state,
                          uint words, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch, FREE_IDS,
                          GLOBAL uint* any_in_wall) {
  if (global_x() >= launch.count) return;
  Body body = {0, 0, 0, free_id(taken, free_before, length, global_x())};
  Random random = random_for(launch, body.id);
  face_at_random(&body, &random);
  for (int tries = 0; tries < 64; ++tries) {
    body.x = (uint)(((ulong)random_bits(&random) * grid.width) >> 16);
    body.y = (uint)(((ulong)random_bits(&random) * grid.height) >> 16);
    SET_Z(body, (uint)(((ulong)random_bits(&random) * grid.depth) >> 16));
    if (!is_solid(grid, walls, cell_of(body))) break;
    if (tries == 63) atomic_or(any_in_wall, 1u);
  }
  store_body(bodies, launch.first + global_x(), body);
  copy_state(state, launch.first + global_x(), initial_state, 0, words);
}

// An agent that was left in a wall picks the nth open patch, for a random n. The cells are numbered row by
// row, and `open_before` is the prefix sum of the open ones in each span.

// The last span may run on past the largest number that 32 bits hold.
FUNCTION Cell cell_of_span(Grid grid, ulong number) {
  return cell_in_row(grid, (uint)(number % grid.width), (uint)(number / grid.width));
}

KERNEL void count_open_patches(GLOBAL const uchar* walls, Grid grid, uint spans, GLOBAL uint* counts) {
  if (global_x() >= spans) return;
  uint count = 0;
  for (int i = 0; i < open_span; ++i)
    count += !is_solid(grid, walls, cell_of_span(grid, (ulong)global_x() * open_span + i));
  counts[global_x()] = count;
}

KERNEL void move_out_of_walls(GLOBAL uint4* bodies, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch,
                              uint spans, GLOBAL const uint* open_before) {
  if (global_x() >= launch.count) return;
  Body body = load_body(bodies, launch.first + global_x());
  if (!is_solid(grid, walls, cell_of(body))) return;
  Random random = random_for(launch, body.id);
  uint rank = random_below(&random, open_before[spans]), span = last_at_most(open_before, spans, rank);
  Cell cell;
  for (ulong number = (ulong)span * open_span, seen = open_before[span]; seen <= rank; ++number) {
    cell = cell_of_span(grid, number);
    seen += !is_solid(grid, walls, cell);
  }
  body.x = (uint)cell.x << 16 | (body.x & 0xFFFF);
  body.y = (uint)cell.y << 16 | (body.y & 0xFFFF);
  SET_Z(body, (uint)cell.z << 16 | (body.z & 0xFFFF));
  store_body(bodies, launch.first + global_x(), body);
}

// To set agents apart, the patches are shuffled, and the first that are open and empty get one each.

FUNCTION Cell shuffled_cell(Grid grid, LaunchInfo launch, uint number) {
  return numbered_cell(grid, shuffle_up_to(number, cell_count(grid) - 1, key_of(launch)));
}

KERNEL void flag_free_patches(GLOBAL const uchar* walls, GLOBAL const uint* head_counts, Grid grid,
                              LaunchInfo launch, uint patches, GLOBAL uint* flags) {
  if (global_x() >= patches) return;
  Cell cell = shuffled_cell(grid, launch, global_x());
  flags[global_x()] = !is_solid(grid, walls, cell) && head_counts[index_of(grid, cell)] == 0;
}

KERNEL void set_apart(GLOBAL uint4* bodies, Grid grid, LaunchInfo launch, uint patches,
                      GLOBAL const uint* free_before) {
  if (global_x() >= patches) return;
  uint rank = free_before[global_x()];
  if (rank == free_before[global_x() + 1] || rank >= launch.count) return;
  Body body = load_body(bodies, launch.first + rank);
  move_to_middle(&body, shuffled_cell(grid, launch, global_x()));
  store_body(bodies, launch.first + rank, body);
}

KERNEL void place_under_stroke(GLOBAL uint4* bodies, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch,
                               Capsule stroke) {
  if (global_x() >= launch.count) return;
  Body body = load_body(bodies, launch.first + global_x());
  Random random = random_for(launch, body.id);
  face_at_random(&body, &random);
  for (int tries = 0; tries < 64; ++tries) {
    float along = random_unit(&random), away = stroke.radius * square_root(random_unit(&random));
    float2 unit = unit_vector(random_bits(&random));
#if IN_3D
    // The cube root spreads them evenly through a ball.
    float back = 2 * random_unit(&random) - 1;
    away = stroke.radius * raise(random_unit(&random), 1.0f / 3);
    float z = between(stroke.from_z, stroke.to_z, along) + away * back;
    body.z = to_fixed(within(z, 0, grid.depth - 1.0f / 128));
    away *= square_root(1 - back * back);
#endif
    float x = between(stroke.from_x, stroke.to_x, along) + away * unit.x;
    float y = between(stroke.from_y, stroke.to_y, along) + away * unit.y;
    body.x = to_fixed(within(x, 0, grid.width - 1.0f / 128));
    body.y = to_fixed(within(y, 0, grid.height - 1.0f / 128));
    if (!is_solid(grid, walls, cell_in(floor_int(x), floor_int(y), Z_OF(body) >> 16))) break;
  }
  store_body(bodies, launch.first + global_x(), body);
}

// `patches` has two words for each of `count` covered patches: x and y in one, and then the coverage up to
// 255. A patch is drawn at random and accepted by its coverage. An agent that finds none stays where it is.
KERNEL void return_to_picture(GLOBAL uint4* bodies, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch,
                              float chance, GLOBAL const uint* patches, uint count, uint front, uint slices) {
  if (global_x() >= launch.count) return;
  Body body = load_body(bodies, global_x());
  Random random = random_for(launch, body.id);
  if (random_unit(&random) >= chance) return;
  for (int tries = 0; tries < 64; ++tries) {
    size_t drawn = (size_t)random_below(&random, count) * 2;
    uint within_patch = random_bits(&random);
    body.x = (patches[drawn] & 0xFFFF0000u) | within_patch >> 16;
    body.y = patches[drawn] << 16 | (within_patch & 0xFFFF);
    SET_Z(body, (front << 16) + random_below(&random, slices << 16));
    if (random_below(&random, 255) >= patches[drawn + 1] || is_solid(grid, walls, cell_of(body))) continue;
    store_body(bodies, global_x(), body);
    return;
  }
}
