// Runs RULE for each agent of a breed. launcher.cpp fills in the names in capitals.
// A settling rule runs only for agents that have made a claim, and resolves it if that is still to do.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS MORE_PARAMETERS) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
#if IS_SETTLING
  uint4 claim = claims[index];
  uint outcome = claim.z;
  if (outcome == claim_none) return;
  if (outcome == claim_made) outcome = resolve_claim(claim, bids, grid);
#endif
  fetch_ahead(bodies, fields, deposits, grid, launch, index);
  AGENT self = LOAD_AGENT(bodies, state, index);
  uint id = self.body.id;
  Cell start = cell_of(self.body);
  OPEN_WORLD(id, BREED, index);
  OPEN_MORE;
#if IS_SETTLING
  RULE(&world, &self, outcome == claim_won);
#else
  RULE(&world, &self);
#endif
#if REQUESTS_PATCH
  // A move within the agent's own patch needs no claim.
  Cell wanted = cell_of(world.destination);
  bool stays = world.claim_kind == claim_to_move && (world.dies || is_same_cell(wanted, start));
  uint bid = bid_of(launch, id), request = stays ? claim_none : world.claim_kind;
  uint4 asked = claims[index] = request_for(world.destination, request, bid);
  if (stays && !world.dies) move_as_requested(&self.body, asked);
  if (request != claim_none) atomic_min(bids + index_of(grid, wanted), bid);
#elif IS_SETTLING || MAKES_CLAIMS
  uint bid = bid_of(launch, id);
  // Beyond an edge, a patch could have the row of another.
  bool is_beyond = IN_3D && world.claim_kind == claim_made && !is_inside(grid, world.claim);
  claims[index] =
      make_uint4(is_beyond ? -1 : world.claim.x, row_of(grid, world.claim), world.claim_kind, bid);
  if (world.claim_kind == claim_made && is_inside(grid, world.claim))
    atomic_min(bids + index_of(grid, world.claim), bid);
  if (world.claim_kind == claim_made_on_agent) atomic_max(world.claimed_bid, bid);
#endif
  if (require(&world, self.body.id == id, fault_made_up_agent, 0) && is_in_world(&world, self.body, 0)) {
    store_body(bodies, index, self.body);
    STORE_STATE(&world, state, index, self);
  }
  if (world.offspring > 0) atomic_add(life_events + index, world.offspring);
  if (world.dies) atomic_or(life_events + index, DIES_FLAG);
  if (world.jump_site != 0 && is_solid(grid, walls, cell_of(self.body)) && !is_solid(grid, walls, start))
    note(&world, note_jump_into_wall, world.jump_site);
  close_world(&world, faults_of_run, cell_of(self.body));
}
