// Storing and moving agents.

#include "compute/random.cl"
#include "sim/agents/language/kernel_types.h"
#include "sim/fields/grid.cl"

// A Body is what every agent has. Positions count 65536ths of a cell, so an agent moves alike in every part
// of the largest world.
#if IN_3D
// The quaternion turns an agent that faces along x, with its back to the viewer, to its present attitude.
typedef struct {
  uint x, y, z, id;
  Quat attitude;
} Body;

FUNCTION Body load_body(GLOBAL const uint4* bodies, uint index) {
  uint4 place = bodies[2 * (size_t)index], turn = bodies[2 * (size_t)index + 1];
  Body body = {place.x,
               place.y,
               place.z,
               place.w,
               {float_from(turn.x), float_from(turn.y), float_from(turn.z), float_from(turn.w)}};
  return body;
}

FUNCTION void store_body(GLOBAL uint4* bodies, uint index, Body body) {
  Quat turn = body.attitude;
  bodies[2 * (size_t)index] = make_uint4(body.x, body.y, body.z, body.id);
  bodies[2 * (size_t)index + 1] =
      make_uint4(bits_of(turn.x), bits_of(turn.y), bits_of(turn.z), bits_of(turn.w));
}

// Every attitude is as likely as any other (Shoemake, 1992).
FUNCTION void face_at_random(Body* body, Random* random) {
  float share = random_unit(random), first = square_root(1 - share), second = square_root(share);
  float2 one = unit_vector(random_bits(random)), other = unit_vector(random_bits(random));
  Quat attitude = {first * one.x, first * one.y, second * other.x, second * other.y};
  body->attitude = attitude;
}
#else
// A whole turn is 2^32.
typedef struct {
  uint x, y, heading, id;
} Body;

FUNCTION Body load_body(GLOBAL const uint4* bodies, uint index) {
  uint4 words = bodies[index];
  Body body = {words.x, words.y, words.z, words.w};
  return body;
}

FUNCTION void store_body(GLOBAL uint4* bodies, uint index, Body body) {
  bodies[index] = make_uint4(body.x, body.y, body.heading, body.id);
}

FUNCTION void face_at_random(Body* body, Random* random) {
  body->heading = random_bits(random);
}
#endif

FUNCTION void copy_state(GLOBAL uint* to, size_t to_slot, GLOBAL const uint* from, size_t from_slot,
                         uint words) {
  for (uint word = 0; word < words; ++word) to[to_slot * words + word] = from[from_slot * words + word];
}

FUNCTION void move_to_middle(Body* body, Cell cell) {
  body->x = (uint)cell.x << 16 | 0x8000;
  body->y = (uint)cell.y << 16 | 0x8000;
  SET_Z(*body, (uint)cell.z << 16 | 0x8000);
}

// In the middle of the cell, facing east.
FUNCTION Body body_on(Cell cell, uint id) {
  Body body = {0, 0, 0, id};
  move_to_middle(&body, cell);
#if IN_3D
  body.attitude.w = 1;
#endif
  return body;
}

FUNCTION Cell cell_of(Body body) {
  return cell_in(body.x >> 16, body.y >> 16, Z_OF(body) >> 16);
}

// A breed with one agent to a patch asks for each move. A request is (x, y, z and the kind, the bid).
FUNCTION uint4 request_for(Body destination, uint kind, uint bid) {
  return make_uint4(destination.x, destination.y, (uint)Z_OF(destination) << claim_bits | kind, bid);
}

FUNCTION uint kind_of_request(uint4 request) {
  return request.z & ((1 << claim_bits) - 1);
}

FUNCTION void move_as_requested(Body* body, uint4 request) {
  body->x = request.x;
  body->y = request.y;
  SET_Z(*body, request.z >> claim_bits);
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

// A claim on a patch is (x, its row, claim_made, the bid), and `bids` holds the lowest for each cell. The
// winner takes its bid back, which leaves the plane clear for the next contest.
FUNCTION uint resolve_claim(uint4 claim, GLOBAL uint* bids, Grid grid) {
  Cell cell = cell_in_row(grid, claim.x, claim.y);
  bool won = is_inside(grid, cell) && atomic_cmpxchg(bids + index_of(grid, cell), claim.w, NO_BID) == claim.w;
  return won ? claim_won : claim_lost;
}

// A displacement, in 65536ths of a cell.
typedef Cell Offset;

// The result is not wrapped at the edges.
FUNCTION Cell cell_beyond(Body body, Offset offset) {
  return cell_in((int)(body.x >> 16) + (((int)(body.x & 0xFFFF) + offset.x) >> 16),
                 (int)(body.y >> 16) + (((int)(body.y & 0xFFFF) + offset.y) >> 16),
                 (int)(Z_OF(body) >> 16) + (((int)(Z_OF(body) & 0xFFFF) + Z_OF(offset)) >> 16));
}

// Follows the move a cell at a time, so that no wall is jumped. An agent that a wall was drawn over may
// walk out of it.
FUNCTION bool way_is_clear(Grid grid, GLOBAL const uchar* walls, Body body, Offset offset) {
  // Not max(x, -x): nested in another max, NVIDIA's compiler gives wrong results for it on an H100.
  int longer = (int)max((uint)abs(offset.x), (uint)abs(offset.y));
  if (IN_3D) longer = (int)max((uint)longer, (uint)abs(Z_OF(offset)));
  int strides = (longer + 0xFFFF) >> 16;
  Cell from = cell_of(body);
  for (int i = 1; i <= strides; ++i) {
    Offset part = offset;
    if (i < strides) {
      part.x = (int)((long)offset.x * i / strides);
      part.y = (int)((long)offset.y * i / strides);
      SET_Z(part, (int)((long)offset.z * i / strides));
    }
    Cell to = cell_beyond(body, part), here = wrapped(grid, from);
    if (!is_solid(grid, walls, here) &&
        !can_pass(grid, walls, here, cell_in(to.x - from.x, to.y - from.y, Z_OF(to) - Z_OF(from)))) {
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
  SET_Z(*body, (uint)to.z << 16 | ((body->z + (uint)offset.z) & 0xFFFF));
  return true;
}
