// What the engine does with a breed, whatever its rules.

#include "compute/tally.cl"
#include "sim/agents/engine/body.cl"

KERNEL void place_under_stroke(GLOBAL uint4* bodies, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch,
                             Capsule stroke) {
  if (global_x() >= launch.count) return;
  Body body = load_body(bodies, launch.first + global_x());
  Random random = random_for(launch, body.id);
  body.heading = random_bits(&random);
  for (int tries = 0; tries < 64; ++tries) {
    float along = random_unit(&random), away = stroke.radius * square_root(random_unit(&random));
    float2 unit = unit_vector(random_bits(&random));
    float x = between(stroke.from_x, stroke.to_x, along) + away * unit.x;
    float y = between(stroke.from_y, stroke.to_y, along) + away * unit.y;
    body.x = to_fixed(within(x, 0, grid.width - 1.0f / 128));
    body.y = to_fixed(within(y, 0, grid.height - 1.0f / 128));
    if (!is_solid(grid, walls, cell_at(floor_int(x), floor_int(y)))) break;
  }
  store_body(bodies, launch.first + global_x(), body);
}

// A counting sort by tile brings together the agents that read the same memory. The order inside a tile is
// left to chance, as no result depends on it. Agents under the eraser go to one more tile, past the end.

FUNCTION uint tile_of(Body body, uint tiles_across, uint tiles, Capsule eraser) {
  if (eraser.radius > 0 && depth_in(eraser, body.x * 0x1p-16f, body.y * 0x1p-16f) <= 1) return tiles;
  return (body.y >> (16 + tile_shift)) * tiles_across + (body.x >> (16 + tile_shift));
}

KERNEL void count_tiles(GLOBAL const uint4* bodies, uint count, GLOBAL uint* counts, uint tiles_across,
                        uint tiles, Capsule eraser) {
  if (global_x() >= count) return;
  atomic_add(counts + tile_of(load_body(bodies, global_x()), tiles_across, tiles, eraser), 1u);
}

KERNEL void scatter_to_tiles(GLOBAL const uint4* bodies, uint count, GLOBAL uint* starts, uint tiles_across,
                          uint tiles, Capsule eraser, GLOBAL const uint* state, uint words,
                          GLOBAL uint4* sorted_bodies, GLOBAL uint* sorted_state) {
  size_t from = global_x();
  if (from >= count) return;
  Body body = load_body(bodies, global_x());
  uint to = atomic_add(starts + tile_of(body, tiles_across, tiles, eraser), 1u);
  store_body(sorted_bodies, to, body);
  copy_state(sorted_state, to, state, from, words);
}

KERNEL void count_heads(GLOBAL const uint4* bodies, uint count, GLOBAL uint* head_counts, Grid grid) {
  if (global_x() < count) atomic_add(head_counts + index_of(grid, cell_of(load_body(bodies, global_x()))), 1u);
}

KERNEL void resolve_patch_claims(GLOBAL uint4* claims, uint count, GLOBAL uint* bids, Grid grid) {
  if (global_x() >= count) return;
  uint4 claim = claims[global_x()];
  if (claim.z != claim_made) return;
  claim.z = resolve_claim(claim, bids, grid);
  claims[global_x()] = claim;
}

// Word i comes from word sources[i] of the old state or, if that is negative, from the first state.
KERNEL void carry_state(GLOBAL uint* state, uint count, uint words, GLOBAL const uint* old_state,
                        uint old_words, GLOBAL const int* sources, GLOBAL const uint* initial_state) {
  size_t slot = global_x();
  for (uint word = 0; slot < count && word < words; ++word)
    state[slot * words + word] =
        sources[word] < 0 ? initial_state[word] : old_state[slot * old_words + sources[word]];
}

KERNEL void hash_agents(GLOBAL const uint4* bodies, uint count, GLOBAL const uint* state, uint words,
                        GLOBAL long* tallies) {
  Tally tally;
  start_tally(&tally);
  FOR_EACH_CELL (index, row, count, 1) {
    Body body = load_body(bodies, index);
    ulong hash = scramble(scramble(~((ulong)body.id << 32 | body.heading)) + ((ulong)body.x << 32 | body.y));
    for (uint word = 0; word < words; ++word) hash = scramble(hash + state[(size_t)index * words + word]);
    tally.hash += hash;
  }
  store_tally(&tally, tallies);
}
