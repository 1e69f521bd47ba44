// Keeps a breed to one agent a patch. Of the agents that ask for one patch, the lowest bid wins, and gets the
// patch if it is open and was free.

#include "sim/agents/engine/body.cl"

KERNEL void resolve_requests(GLOBAL uint4* bodies, GLOBAL const uint4* requests, GLOBAL uint* life_events,
                             GLOBAL uint* bids, GLOBAL uint* occupied, GLOBAL const uchar* walls, Grid grid,
                             LaunchInfo launch) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
  uint4 request = requests[index];
  uint kind = kind_of_request(request);
  if (kind == claim_none) return;
  Body moved = load_body(bodies, index);
  move_as_requested(&moved, request);
  Cell cell = cell_of(moved);
  if (resolve_claim(make_uint4(cell.x, row_of(grid, cell), claim_made, request.w), bids, grid) ==
          claim_lost ||
      is_solid(grid, walls, cell) || occupied[index_of(grid, cell)] != 0) {
    if (kind == claim_to_stay) life_events[index] = DIES_FLAG;
    return;
  }
  occupied[index_of(grid, cell)] = 1;
  if (kind == claim_to_hatch) life_events[index] += 1;
  if (kind == claim_to_move) store_body(bodies, index, moved);
}

KERNEL void claim_own_patches(GLOBAL uint4* bodies, GLOBAL uint4* requests, GLOBAL uint* bids, Grid grid,
                              LaunchInfo launch) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
  Body body = load_body(bodies, index), centred = body;
  move_to_middle(&centred, cell_of(body));
  store_body(bodies, index, centred);
  requests[index] = request_for(body, claim_to_stay, bid_of(launch, body.id));
  atomic_min(bids + index_of(grid, cell_of(body)), bid_of(launch, body.id));
}

KERNEL void limit_sprouts(GLOBAL uint* sprouts, GLOBAL uint* occupied, GLOBAL const uchar* walls, Grid grid) {
  Cell cell = cell_in_line(grid, global_x(), global_y());
  if (!is_inside(grid, cell) || sprouts[index_of(grid, cell)] == 0) return;
  sprouts[index_of(grid, cell)] = occupied[index_of(grid, cell)] == 0 && !is_solid(grid, walls, cell);
  occupied[index_of(grid, cell)] = 1;
}

// The flags are by the number of the patch, with no padding.
KERNEL void flag_empty_patches(GLOBAL const uchar* walls, GLOBAL const uint* head_counts, Grid grid,
                               GLOBAL uint* flags) {
  Cell cell = cell_in_line(grid, global_x(), global_y());
  if (is_inside(grid, cell))
    flags[number_of(grid, cell)] = !is_solid(grid, walls, cell) && head_counts[index_of(grid, cell)] == 0;
}
