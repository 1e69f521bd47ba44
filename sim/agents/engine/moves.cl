// Keeps a breed to one agent a patch. A request is (x, y, its kind, the bid), with a position in 65536ths of
// a cell. Of the agents that ask for one patch, the lowest bid wins, and gets the patch if it is open and was
// free.

#include "sim/agents/engine/body.cl"

KERNEL void resolve_requests(GLOBAL uint4* bodies, GLOBAL const uint4* requests, GLOBAL uint* life_events,
                             GLOBAL uint* bids, GLOBAL uint* occupied, GLOBAL const uchar* walls, Grid grid,
                             LaunchInfo launch) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
  uint4 request = requests[index];
  if (request.z == claim_none) return;
  Cell cell = cell_at(request.x >> 16, request.y >> 16);
  if (resolve_claim(make_uint4(cell.x, cell.y, claim_made, request.w), bids, grid) == claim_lost ||
      is_solid(grid, walls, cell) || occupied[index_of(grid, cell)] != 0) {
    if (request.z == claim_to_stay) life_events[index] = DIES_FLAG;
    return;
  }
  occupied[index_of(grid, cell)] = 1;
  if (request.z == claim_to_hatch) life_events[index] += 1;
  if (request.z == claim_to_move)
    bodies[index] = make_uint4(request.x, request.y, bodies[index].z, bodies[index].w);
}

KERNEL void claim_own_patches(GLOBAL uint4* bodies, GLOBAL uint4* requests, GLOBAL uint* bids, Grid grid,
                              LaunchInfo launch) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
  Body body = load_body(bodies, index), centred = body_on(cell_of(body), body.id);
  centred.heading = body.heading;
  store_body(bodies, index, centred);
  requests[index] = make_uint4(body.x, body.y, claim_to_stay, bid_of(launch, body.id));
  atomic_min(bids + index_of(grid, cell_of(body)), bid_of(launch, body.id));
}

KERNEL void limit_sprouts(GLOBAL uint* sprouts, GLOBAL uint* occupied, GLOBAL const uchar* walls, Grid grid) {
  Cell cell = cell_at(global_x(), global_y());
  if (!is_inside(grid, cell) || sprouts[index_of(grid, cell)] == 0) return;
  sprouts[index_of(grid, cell)] = occupied[index_of(grid, cell)] == 0 && !is_solid(grid, walls, cell);
  occupied[index_of(grid, cell)] = 1;
}

// The flags are by the number of the patch, with no padding.
KERNEL void flag_empty_patches(GLOBAL const uchar* walls, GLOBAL const uint* head_counts, Grid grid,
                               GLOBAL uint* flags) {
  Cell cell = cell_at(global_x(), global_y());
  if (is_inside(grid, cell))
    flags[(uint)cell.y * grid.width + cell.x] =
        !is_solid(grid, walls, cell) && head_counts[index_of(grid, cell)] == 0;
}
