#include "sim/agents/engine/claim_resolver.hpp"

#include <utility>

namespace myxo::agents {

ClaimResolver::ClaimResolver(EngineKernels& kernels, const WorldState& state, const Model& model)
    : kernels_(kernels),
      state_(state),
      model_(model),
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

void ClaimResolver::find_occupied_patches() {
  kernels_.fill_plane(occupied_, state_.planes.cells(), 0);
  for (std::size_t breed = 0; breed < model_.breeds.size(); ++breed) {
    const Population& agents = state_.populations[breed];
    if (model_.breeds[breed].one_per_patch)
      kernels_.launch_light("count_heads", agents.count(), agents.bodies, agents.count(), occupied_,
                            state_.planes.grid());
  }
}

void ClaimResolver::resolve_requests(int breed, const LaunchInfo& launch, const Buffer& life_events) {
  kernels_.launch_light("resolve_requests", launch.count, state_.populations[breed].bodies, claims_[breed],
                        life_events, patch_bids_, occupied_, state_.planes.walls, state_.planes.grid(),
                        launch);
  note_patch_bids_clear();
}

void ClaimResolver::claim_own_patches(int breed, const LaunchInfo& launch) {
  reserve_claims(breed);
  clear_patch_bids();
  kernels_.launch_light("claim_own_patches", launch.count, state_.populations[breed].bodies, claims_[breed],
                        patch_bids_, state_.planes.grid(), launch);
}

void ClaimResolver::limit_sprouts(const Buffer& sprouts) {
  const Grid& grid = state_.planes.grid();
  kernels_["limit_sprouts"].launch(each_cell_of(state_.planes.size()), sprouts, occupied_,
                                   state_.planes.walls, grid);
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
