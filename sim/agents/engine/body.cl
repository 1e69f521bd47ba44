// Storing and moving agents.

#include "compute/random.cl"
#include "sim/agents/language/kernel_types.h"
#include "sim/fields/grid.cl"

FUNCTION Body load_body(GLOBAL const uint4* bodies, uint index) {
  uint4 words = bodies[index];
  Body body = {words.x, words.y, words.z, words.w};
  return body;
}

FUNCTION void store_body(GLOBAL uint4* bodies, uint index, Body body) {
  bodies[index] = make_uint4(body.x, body.y, body.heading, body.id);
}

FUNCTION void copy_state(GLOBAL uint* to, size_t to_slot, GLOBAL const uint* from, size_t from_slot,
                         uint words) {
  for (uint word = 0; word < words; ++word) to[to_slot * words + word] = from[from_slot * words + word];
}

// In the middle of the cell, facing east.
FUNCTION Body body_on(Cell cell, uint id) {
  Body body = {(uint)cell.x << 16 | 0x8000, (uint)cell.y << 16 | 0x8000, 0, id};
  return body;
}

FUNCTION Cell cell_of(Body body) {
  return cell_at(body.x >> 16, body.y >> 16);
}

// A dense breed is thinned out by this, so that the same agents are drawn in every frame.
FUNCTION uint thinning_key(Body body) {
  return body.id * 0x9E3779B1u;
}

FUNCTION uint to_fixed(float cells) {
  return (uint)(long)(cells * 65536.0f);
}

FUNCTION Random random_for(LaunchInfo launch, uint member) {
  return start_random(launch.seed, launch.step | (ulong)launch.stream << 48, member);
}

FUNCTION uint4 key_of(LaunchInfo launch) {
  return make_uint4(launch.key[0], launch.key[1], launch.key[2], launch.key[3]);
}

// A bid is a random permutation of the id, so no two are equal, and their order changes with every launch. No
// agent has the highest id. The bids above the one that it would get move down by 1, so that none is NO_BID.
FUNCTION uint bid_of(LaunchInfo launch, uint id) {
  uint bid = shuffle_bits(id, 0xFFFFFFFFu, 32, key_of(launch));
  return bid - (bid > shuffle_bits(0xFFFFFFFFu, 0xFFFFFFFFu, 32, key_of(launch)));
}

// A claim on a patch is (x, y, claim_made, the bid), and `bids` holds the lowest for each cell. The winner
// takes its bid back, which leaves the plane clear for the next contest.
FUNCTION uint resolve_claim(uint4 claim, GLOBAL uint* bids, Grid grid) {
  Cell cell = cell_at(claim.x, claim.y);
  bool won = is_inside(grid, cell) && atomic_cmpxchg(bids + index_of(grid, cell), claim.w, NO_BID) == claim.w;
  return won ? claim_won : claim_lost;
}

// A displacement, in 65536ths of a cell.
typedef struct {
  int x, y;
} Offset;

FUNCTION Offset offset_towards(uint heading, float distance) {
  float2 unit = unit_vector(heading);
  float length = distance * 65536.0f;
  Offset offset = {(int)(unit.x * length), (int)(unit.y * -length)};
  return offset;
}

// The result is not wrapped at the edges.
FUNCTION Cell cell_beyond(Body body, Offset offset) {
  return cell_at((int)(body.x >> 16) + (((int)(body.x & 0xFFFF) + offset.x) >> 16),
                 (int)(body.y >> 16) + (((int)(body.y & 0xFFFF) + offset.y) >> 16));
}

// Follows the move a cell at a time, so that no wall is jumped. An agent that a wall was drawn over may
// walk out of it.
FUNCTION bool way_is_clear(Grid grid, GLOBAL const uchar* walls, Body body, Offset offset) {
  // Not max(x, -x): nested in another max, NVIDIA's compiler gives wrong results for it on an H100.
  int longer = (int)max((uint)abs(offset.x), (uint)abs(offset.y));
  int strides = (longer + 0xFFFF) >> 16;
  Cell from = cell_of(body);
  for (int i = 1; i <= strides; ++i) {
    Offset part = offset;
    if (i < strides) {
      part.x = (int)((long)offset.x * i / strides);
      part.y = (int)((long)offset.y * i / strides);
    }
    Cell to = cell_beyond(body, part), here = wrapped(grid, from);
    if (!is_solid(grid, walls, here) && !can_pass(grid, walls, here, cell_at(to.x - from.x, to.y - from.y))) {
      return false;
    }
    from = to;
  }
  return true;
}

// A blocked agent stays where it is.
FUNCTION bool move_body(Grid grid, GLOBAL const uchar* walls, Body* body, Offset offset) {
  Cell to = wrapped(grid, cell_beyond(*body, offset));
  if (!is_inside(grid, to) || (grid.has_walls && !way_is_clear(grid, walls, *body, offset))) return false;
  body->x = (uint)to.x << 16 | ((body->x + (uint)offset.x) & 0xFFFF);
  body->y = (uint)to.y << 16 | ((body->y + (uint)offset.y) & 0xFFFF);
  return true;
}
