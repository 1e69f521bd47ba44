#include "sim/agents/engine/claim_resolver.hpp"

#include <utility>

namespace myxo::agents {

ClaimResolver::ClaimResolver(EngineKernels& kernels, const WorldState& state)
    : kernels_(kernels),
      state_(state),
      claims_(state.populations.size()),
      agent_bids_(state.populations.size()) {}

void ClaimResolver::reserve_claims(int claimant) {
  constexpr std::size_t claim_bytes = 4 * sizeof(std::uint32_t);
  kernels_.device().reserve(claims_[claimant], claim_bytes * state_.populations[claimant].count());
}

void ClaimResolver::clear_patch_bids() {
  static_assert(NO_BID == UINT32_MAX);
  if (!std::exchange(patch_bids_are_clear_, false))
    kernels_.fill_plane(patch_bids_, state_.planes.cells(), 0xFF);
}

void ClaimResolver::resolve_patch_claims(int claimant) {
  const std::uint32_t count = state_.populations[claimant].count();
  kernels_.launch_light("resolve_patch_claims", count, claims_[claimant], count, patch_bids_,
                        state_.planes.grid());
  note_patch_bids_clear();
}

void ClaimResolver::clear_agent_bids(int target) {
  kernels_.clear(agent_bids_[target], state_.populations[target].count());
}

void ClaimResolver::resolve_agent_claims(int claimant, int target) {
  const std::uint32_t count = state_.populations[claimant].count();
  kernels_.launch_light("resolve_agent_claims", count, claims_[claimant], count, target, agent_bids_[target]);
  agent_bids_[target].fill(0);
}

}  // namespace myxo::agents
