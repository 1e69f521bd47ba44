// Runs RULE for each agent of a breed. The words in capitals are filled in for each rule.
// A settling rule runs only for agents that have made a claim, and judges it if that is still to do.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS VIEW_PARAMETERS) {
  if (global_x() >= launch.count) return;
  uint index = launch.first + global_x();
#if IS_SETTLING
  uint4 claim = claims[index];
  uint outcome = claim.z;
  if (outcome == claim_none) return;
  if (outcome == claim_made) outcome = resolve_claim(claim, bids, grid);
#endif
  fetch_ahead(bodies, fields, deposits, grid, launch, index);
  BREED self = load_BREED(bodies, state, index);
  uint id = self.body.id;
  Cell start = cell_of(self.body);
  OPEN_WORLD(id, number_of_BREED, index);
  OPEN_VIEWS;
#if IS_SETTLING
  RULE(&world, &self, &world, outcome == claim_won);
#else
  RULE(&world, &self, &world);
#endif
  if (require(&world, self.body.id == id, fault_made_up_agent, 0) && is_in_world(&world, self.body, 0))
    store_BREED(&world, bodies, state, index, self);
#if IS_SETTLING || MAKES_CLAIMS
  uint bid = bid_of(launch, id);
  claims[index] = make_uint4(world.claim.x, world.claim.y, world.claim_kind, bid);
  if (world.claim_kind == claim_made && is_inside(grid, world.claim))
    atomic_min(bids + index_of(grid, world.claim), bid);
  if (world.claim_kind == claim_made_on_agent) atomic_max(world.claimed_bid, bid);
#endif
  if (world.offspring > 0) atomic_add(life_events + index, world.offspring);
  if (world.dies) atomic_or(life_events + index, DIES_FLAG);
  if (world.jump_line != 0 && is_solid(grid, walls, cell_of(self.body)) && !is_solid(grid, walls, start))
    note(&world, note_jump_into_wall, world.jump_line);
  close_world(&world, faults_of_run, RULE_NUMBER, id, cell_of(self.body));
}
