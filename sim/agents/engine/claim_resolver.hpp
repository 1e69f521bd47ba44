#pragma once

#include "sim/agents/engine/world_state.hpp"

namespace myxo::agents {

// Decides which agent gets a patch, or another agent, that several have claimed. Each claim carries a bid,
// which is a random permutation of the claimant's id. So the winner never depends on the order in which
// agents run.
class ClaimResolver {
 public:
  ClaimResolver(EngineKernels& kernels, const WorldState& state, const Model& model);

  // Makes room for a claim by each agent of the breed.
  void reserve_claims(int claimant);
  // For each agent of the breed, what it has claimed and whether it has won.
  const Buffer& claims(int claimant) const { return claims_[claimant]; }

  // Call before a rule that claims patches.
  void clear_patch_bids();
  // Call when the winners have taken their bids back, which saves the next clearing.
  void note_patch_bids_clear() { patch_bids_are_clear_ = true; }
  void resolve_patch_claims(int claimant);
  const Buffer& patch_bids() const { return patch_bids_; }

  // These are for breeds with one agent to a patch, which all keep out of one another's patches. The first
  // notes which patches have such an agent, and the others add the patches that they give away.
  void find_occupied_patches();
  // Carries out the requests to move or to hatch that have won a free patch. `launch` names the agents.
  void resolve_requests(int breed, const LaunchInfo& launch, const Buffer& life_events);
  // Has new agents claim the patches that they are on. Those that then lose are to die.
  void claim_own_patches(int breed, const LaunchInfo& launch);
  // Leaves one sprout on a free patch, and none on any other.
  void limit_sprouts(const Buffer& sprouts);

  void clear_agent_bids(int target);
  // Leaves the bids clear for another round.
  void resolve_agent_claims(int claimant, int target);
  const Buffer& agent_bids(int target) const { return agent_bids_[target]; }

 private:
  EngineKernels& kernels_;
  const WorldState& state_;
  const Model& model_;
  std::vector<Buffer> claims_;      // By breed.
  std::vector<Buffer> agent_bids_;  // By breed.
  Buffer patch_bids_;
  Buffer occupied_;
  bool patch_bids_are_clear_ = false;
};

}  // namespace myxo::agents
