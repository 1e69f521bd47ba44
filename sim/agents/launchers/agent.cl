// Runs RULE for each agent of a breed. The words in capitals are filled in for each rule.
// A settling rule runs only for agents whose claim has been judged.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS) {
  if (global_x() >= pass.count) return;
  uint index = pass.first + global_x();
#if IS_SETTLING
  uint verdict = claims[index].z;
  if (verdict == claim_none) return;
#endif
  rule_BREED self = load_BREED(bodies, state, index);
  World world = OPEN_WORLD(self.body.id);
#if IS_SETTLING
  RULE(&self, &world, verdict == claim_won);
#else
  RULE(&self, &world);
#endif
  store_BREED(&world, bodies, state, index, self);
#if IS_SETTLING || MAKES_CLAIMS
  uint bid = bid_of(pass, self.body.id);
  claims[index] = make_uint4(world.claim.x, world.claim.y, world.has_claim ? claim_made : claim_none, bid);
  if (world.has_claim && is_inside(grid, world.claim)) atomic_min(bids + index_of(grid, world.claim), bid);
#endif
  close_world(&world, fault, number_of_BREED, self.body.id, cell_of(self.body));
}
