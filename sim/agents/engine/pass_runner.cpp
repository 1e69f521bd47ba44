// One phase of a World: what its rule needs is made ready, the rule runs, its claims are settled, and then
// what it did to other agents takes effect.

#include <algorithm>
#include <utility>

#include "sim/agents/engine/world.hpp"

namespace myxo::agents {

// A plane that only some phases need is made when one of them first runs.
void World::require_plane(Buffer& plane, std::uint8_t fill) {
  if (plane.empty()) {
    const std::array size{ground.plan().cells() * 4};
    setup_.device.require_memory("this phase", size);
    plane = setup_.device.buffer(size[0]);
  }
  plane.fill(fill);
}

void World::count_heads() {
  require_plane(heads_, 0);
  for (Population& population : populations) population.count_heads(heads_);
}

void World::launch(RuleId id, Range range, const LaunchInfo& pass, std::initializer_list<Argument> extras) {
  const Rule& rule = setup_.model.rules[id];
  if (rule.claims_patches && !std::exchange(bids_are_clear_, false)) require_plane(bids_, 0xFF);
  if (rule.counts_heads) count_heads();
  const Buffer none;
  const Population* agents = rule.breed >= 0 ? &populations[rule.breed] : nullptr;
  const std::span<const std::byte> params = params_.bytes();
  LaunchInfo slice = pass;
  std::vector<Argument> arguments{agents ? agents->bodies : none,
                                  agents ? agents->state : none,
                                  agents ? agents->claims : none,
                                  agents ? crowds_[rule.breed].life_events() : none,
                                  ground.fields,
                                  ground.next_fields,
                                  ground.deposits,
                                  ground.layers,
                                  ground.layer_changes,
                                  ground.walls,
                                  ground.closed,
                                  heads_,
                                  bids_,
                                  globals.buffer(),
                                  params_.pictures(),
                                  faults_.buffer(),
                                  ground.grid(),
                                  slice,
                                  params};
  arguments.insert(arguments.end(), extras);
  for (const int breed : rule.breed_views) crowds_[breed].add_arguments(arguments);

  // A measure's items share out whatever there is. Other rules have an item for each thing.
  const bool is_measure = rule.role == Rule::Role::measure;
  if (!is_measure && rule.role != Rule::Role::colour) has_changed_ = true;
  const bool by_rows = rule.breed == patches;
  const std::size_t width = !by_rows ? 1 : is_measure ? ground.grid().width : range.x;
  slicers_[id].run(pass.count, width, [&](std::uint32_t first, std::uint32_t count, bool timed) {
    slice.first = pass.first + first;
    slice.count = count;
    if (!is_measure) (by_rows ? range.y : range.x) = count;
    return setup_.kernels[id].launch_with_list(range, arguments, timed);
  });
}

void World::run(RuleId id, const LaunchInfo& pass) {
  const Rule& rule = setup_.model.rules[id];
  const Grid& grid = ground.grid();
  launch(id,
         rule.breed == patches       ? Range::plane(grid.width, grid.height)
         : rule.breed == whole_world ? Range{.group_x = 1}
                                     : Range::line(pass.count),
         pass);
  if (rule.breed >= 0) populations[rule.breed].is_in_bins = false;
  if (rule.sets_fields) std::swap(ground.fields, ground.next_fields);
  if (rule.changes_layers) ground.commit_layers();
  if (rule.adds_to_globals) globals.commit();
}

std::map<int, BreedAccess> World::open_phase(const std::vector<RuleId>& rules, KnownMeasures* known) {
  KnownMeasures none_yet;
  std::map<int, BreedAccess> all;
  for (const RuleId id : rules) {
    const Rule& rule = setup_.model.rules[id];
    for (const std::size_t read : rule.reads_measures)
      globals.tell_measure(read, measure(read, known != nullptr ? *known : none_yet));
    if (rule.counts_breeds) {
      std::vector<std::uint32_t> counts(populations.size());
      std::ranges::transform(populations, counts.begin(), &Population::count);
      globals.tell_counts(counts);
    }
    for (const auto& [breed, access] : rule.access) all[breed] |= access;
  }
  const Rule& first = setup_.model.rules[rules.front()];
  for (const auto& [breed, access] : all)
    crowds_[breed].open(access, breed == first.breed && first.role == Rule::Role::act);
  return all;
}

void World::check_births(int breed, std::uint64_t births) {
  const Breed& kind = setup_.model.breeds[breed];
  const std::string name = kind.name + ".limit";
  auto limit = static_cast<std::uint64_t>(setup_.parameters.get<std::int64_t>(name));
  // Far past this, a runaway would crawl for long before it stopped.
  const std::uint64_t usual =
      std::max<std::uint64_t>(starting_count(setup_.parameters, kind), ground.plan().cells());
  if (limit == 0) limit = std::clamp<std::uint64_t>(4 * usual, 1'000'000, most_agents);
  const std::uint32_t survivors = populations[breed].count() - crowds_[breed].deaths();
  if (survivors + births <= limit) return;
  throw Error::input({},
                     fmt::format("{} births in step {} would take {} from {} agents past its limit of {}",
                                 births, step_, kind.name, survivors, limit),
                     fmt::format("Let fewer be born, or raise {}.", name));
}

void World::close_phase(const std::map<int, BreedAccess>& access, std::uint64_t salt) {
  std::vector<std::pair<RuleId, LaunchInfo>> newborns;
  for (const auto& [breed, unused] : access) {
    const std::uint64_t births = crowds_[breed].count_changes();
    if (births == 0) continue;
    check_births(breed, births);
    crowds_[breed].give_birth(pass_for(breed, stream_of(Occasion::create, breed), salt));
    LaunchInfo pass = pass_for(breed, stream_of(Occasion::set_up, breed), salt);
    pass.count = births;
    pass.first = pass.population - pass.count;
    if (const auto rule = setup_.model.breeds[breed].born) newborns.emplace_back(*rule, pass);
  }
  for (const auto& [rule, pass] : newborns) {
    open_phase({rule});
    run(rule, pass);
  }
  for (const auto& [breed, unused] : access) crowds_[breed].bury_dead();
}

void World::run_phase(RuleId id, unsigned stream, std::uint64_t salt) {
  const std::vector<Rule>& rules = setup_.model.rules;
  const int number = rules[id].breed;
  const Breed* claimant = rules[id].makes_claims() ? &setup_.model.breeds[number] : nullptr;
  if (claimant != nullptr)
    setup_.device.reserve(populations[number].claims, sizeof(Body) * populations[number].count());
  const auto access =
      open_phase(claimant != nullptr ? std::vector{id, claimant->settle.value()} : std::vector{id});

  run(id, pass_for(number, stream, salt));
  for (int round = 1; claimant != nullptr && round <= claimant->rounds && rules[id].makes_claims(); ++round) {
    const bool patches_are_claimed = rules[id].claims_patches;
    id = *claimant->settle;
    // A rule judges the claims that it settles, unless its own bids would get in the way.
    if (patches_are_claimed && rules[id].claims_patches) {
      populations[number].resolve_patch_claims(bids_);
      bids_are_clear_ = true;
    }
    for (const auto& [breed, unused] : access) crowds_[breed].resolve_patch_claims(populations[number], breed);
    run(id, pass_for(number, stream + round, salt));
    if (patches_are_claimed && !rules[id].claims_patches) bids_are_clear_ = true;
  }
  close_phase(access, combine_hash(salt, stream) | 1);
}

}  // namespace myxo::agents
