// Marks each claim as won or lost.

#include "sim/agents/engine/body.cl"

KERNEL void resolve_patch_claims(GLOBAL uint4* claims, uint count, GLOBAL uint* bids, Grid grid) {
  if (global_x() >= count) return;
  uint4 claim = claims[global_x()];
  if (claim.z != claim_made) return;
  claim.z = resolve_claim(claim, bids, grid);
  claims[global_x()] = claim;
}

// A claim on an agent is (its slot, its breed, claim_made_on_agent, the bid), and the highest bid wins.
KERNEL void resolve_agent_claims(GLOBAL uint4* claims, uint count, int breed, GLOBAL const uint* bids) {
  if (global_x() >= count) return;
  uint4 claim = claims[global_x()];
  if (claim.z != claim_made_on_agent || claim.y != breed) return;
  claim.z = bids[claim.x] == claim.w ? claim_won : claim_lost;
  claims[global_x()] = claim;
}
