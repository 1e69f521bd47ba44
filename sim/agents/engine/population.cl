// Upkeep of a breed: its ids, its order in memory and its hash.

#include "compute/tally.cl"
#include "sim/agents/engine/bins.cl"

// `taken` has `words` words. An id beyond them is too high to be given out again, so it needs no bit.
KERNEL void mark_taken_ids(GLOBAL const uint4* bodies, uint first, uint count, GLOBAL uint* taken,
                           uint words) {
  if (first + global_x() >= count) return;
  uint id = load_body(bodies, first + global_x()).id;
  if (id / 32 < words) atomic_add(taken + id / 32, 1u << id % 32);
}

KERNEL void count_free_ids(GLOBAL const uint* taken, GLOBAL uint* counts, uint length) {
  if (global_x() < length) counts[global_x()] = popcount(~taken[global_x()]);
}

// One word of each of `count` holders, `stride` words apart, holds an id or -1. It becomes -1 if that id is
// not taken.
KERNEL void forget_missing(GLOBAL uint* holders, uint count, uint stride, uint word, GLOBAL const uint* taken,
                           uint words, uint id_limit) {
  if (global_x() >= count) return;
  GLOBAL uint* id = holders + (size_t)global_x() * stride + word;
  if (*id >= id_limit || (*id / 32 < words && (taken[*id / 32] >> *id % 32 & 1) == 0)) *id = 0xFFFFFFFFu;
}

// A counting sort by tile brings together the agents that read the same memory. The order inside a tile
// differs from run to run, and no result depends on it. Agents under the eraser go to one more tile, past the
// end.

FUNCTION uint tile_of(Body body, Bins tiles, Capsule eraser) {
  if (eraser.radius > 0 && depth_of(eraser, body.x * 0x1p-16f, body.y * 0x1p-16f, Z_OF(body) * 0x1p-16f) <= 1)
    return tiles.across * tiles.down * tiles.deep;
  return bin_of(cell_of(body), tiles);
}

KERNEL void count_tiles(GLOBAL const uint4* bodies, Bins tiles, GLOBAL uint* counts, Capsule eraser) {
  if (global_x() >= tiles.count) return;
  atomic_add(counts + tile_of(load_body(bodies, global_x()), tiles, eraser), 1u);
}

KERNEL void scatter_to_tiles(GLOBAL const uint4* bodies, Bins tiles, GLOBAL uint* starts, Capsule eraser,
                             GLOBAL const uint* state, uint words, GLOBAL uint4* sorted_bodies,
                             GLOBAL uint* sorted_state) {
  size_t from = global_x();
  if (from >= tiles.count) return;
  Body body = load_body(bodies, global_x());
  uint to = atomic_add(starts + tile_of(body, tiles, eraser), 1u);
  store_body(sorted_bodies, to, body);
  copy_state(sorted_state, to, state, from, words);
}

// A listed slot is 1 more than the slot, so that the unused end of the list is 0.
KERNEL void list_thinned(GLOBAL const uint4* bodies, uint count, uint share, GLOBAL uint* list, uint room) {
  if (global_x() >= count || thinning_key(load_body(bodies, global_x())) > share) return;
  uint place = atomic_add(list, 1u);
  if (place < room) list[1 + place] = global_x() + 1;
}

KERNEL void count_heads(GLOBAL const uint4* bodies, uint count, GLOBAL uint* head_counts, Grid grid) {
  if (global_x() < count)
    atomic_add(head_counts + index_of(grid, cell_of(load_body(bodies, global_x()))), 1u);
}

// Word i comes from word sources[i] of the old state or, if that is negative, from the initial state.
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
#if IN_3D
    ulong hash = scramble(~((ulong)body.id << 32 | body.z));
    hash = scramble(hash + ((ulong)bits_of(body.attitude.x) << 32 | bits_of(body.attitude.y)));
    hash = scramble(hash + ((ulong)bits_of(body.attitude.z) << 32 | bits_of(body.attitude.w)));
#else
    ulong hash = scramble(~((ulong)body.id << 32 | body.heading));
#endif
    hash = scramble(hash + ((ulong)body.x << 32 | body.y));
    for (uint word = 0; word < words; ++word) hash = scramble(hash + state[(size_t)index * words + word]);
    tally.hash += hash;
  }
  store_tally(&tally, tallies);
}
