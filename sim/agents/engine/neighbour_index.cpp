#include "sim/agents/engine/neighbour_index.hpp"

#include <algorithm>

namespace myxo::agents {

BreedAccess& BreedAccess::operator|=(const BreedAccess& other) {
  for (const auto flag : {&BreedAccess::iterates, &BreedAccess::samples, &BreedAccess::claims, &BreedAccess::gives,
                          &BreedAccess::kills, &BreedAccess::hatches, &BreedAccess::sprouts})
    this->*flag = this->*flag || other.*flag;
  return *this;
}

BreedView::BreedView(Device& device, Population& population, const Planes& ground,
             const std::vector<std::uint32_t>& types)
    : device_(device),
      population_(population),
      planes_(ground),
      kinds_(device.buffer_of(types)),
      scan_(device),
      kernels_(population_program(device)),
      totals_(device.buffer(sizeof(Totals) * sum_slots)),
      fated_totals_(device.buffer(totals_.size())),
      is_crowded_(device.buffer(sizeof(std::uint32_t))) {}

void BreedView::clear(Buffer& buffer, std::uint64_t words) {
  device_.reserve(buffer, words * sizeof(std::uint32_t));
  buffer.fill(0);
}

void BreedView::make_bins() {
  // One to four agents a bin, on average. The size follows from the state alone, as the order of visits must.
  const auto [width, height] = planes_.plan().size;
  const std::uint32_t count = population_.count();
  unsigned shift = 0;
  while (shift < 16 && std::uint64_t{count} << (2 * shift) < std::uint64_t{1} * width * height) ++shift;
  bins_ = {count, shift, ((width - 1U) >> shift) + 1, ((height - 1U) >> shift) + 1};

  const std::uint64_t bins = std::uint64_t{bins_.across} * bins_.down;
  clear(starts_, bins + 1 + (dealings_.samples ? bins + count : 0));
  if (dealings_.iterates) sort_into_bins();
  if (dealings_.samples) kernels_.launch_light("chain_bins", count, population_.bodies, bins_, starts_);
  population_.is_in_bins = dealings_.iterates;
}

void BreedView::sort_into_bins() {
  const std::uint32_t count = population_.count();
  for (Buffer* buffer : {&scratch_, &more_scratch_}) device_.reserve(*buffer, sizeof(std::uint32_t) * count);
  const Buffer none;
  const auto count_into = [&](Buffer& groups, std::uint32_t length, const Buffer& starts, std::uint32_t ids) {
    kernels_.launch_light("count_groups", count, population_.bodies, bins_, starts, ids, groups, scratch_,
                          is_crowded_);
    scan_.run(groups, length + 1);
  };
  count_into(starts_, bins_.across * bins_.down, none, 0);
  const bool is_split = is_crowded_.read_one<std::uint32_t>() != 0;
  const std::uint32_t ids = is_split ? population_.id_limit() : 0;
  if (is_split) {
    clear(parts_, std::uint64_t{count} + 1);
    count_into(parts_, count, starts_, ids);
    is_crowded_.fill(0);
  }
  const Buffer& groups = is_split ? parts_ : starts_;
  kernels_.launch_light("list_ids", count, population_.bodies, bins_, starts_, ids, groups, scratch_,
                        more_scratch_);
  kernels_.launch_light("deal_to_bins", count, population_.bodies, population_.state, population_.words(),
                        bins_, starts_, ids, groups, more_scratch_, population_.spare_bodies,
                        population_.spare_state);
  population_.take_sorted();
}

void BreedView::open(const BreedAccess& access, bool acts) {
  dealings_ = access;
  acts_ = acts;
  const std::uint32_t count = population_.count();
  if (access.samples || (access.iterates && !population_.is_in_bins)) make_bins();
  bins_.count = count;
  if (access.looks() && acts) {
    population_.spare_bodies.copy_from(population_.bodies);
    population_.spare_state.copy_from(population_.state);
  }
  if (access.claims) clear(bids_, count);
  if (access.gives) clear(gifts_, std::uint64_t{2} * count * population_.words());
  if (access.kills || access.hatches) clear(fates_, count);
  if (access.sprouts) clear(sprouts_, population_.patches() + 1);
}

void BreedView::add_arguments(std::vector<Argument>& arguments) const {
  arguments.insert(arguments.end(), {acts_ ? population_.spare_bodies : population_.bodies,
                                     acts_ ? population_.spare_state : population_.state, starts_, fates_,
                                     bids_, gifts_, sprouts_, bins_});
}

void BreedView::resolve_patch_claims(const Population& claimants, int breed) {
  if (!dealings_.claims) return;
  kernels_.launch_light("judge_agent_claims", claimants.count(), claimants.claims, claimants.count(), breed,
                        bids_);
  bids_.fill(0);
}

BreedView::Totals BreedView::take_totals() {
  Totals all;
  for (const Totals& part : totals_.read<Totals>(sum_slots))
    all = {all.births + part.births, all.deaths + part.deaths, std::max(all.listed, part.listed)};
  totals_.fill(0);
  return all;
}

std::uint64_t BreedView::count_changes() {
  const std::uint32_t count = population_.count();
  hatched_ = sprouted_ = deaths_ = 0;
  if (dealings_.gives)
    kernels_.launch_light("deliver_gifts", count, population_.state, count, population_.words(), kinds_,
                          gifts_);
  if (dealings_.hatches) {
    // Runs are longer where ids lie far apart, so that the memory follows the count and not the highest id.
    const std::uint32_t most_runs = std::max(count, 1U << 18);
    for (run_shift_ = 5; population_.id_limit() >> run_shift_ > most_runs;) ++run_shift_;
    id_runs_ = (population_.id_limit() >> run_shift_) + 1;
    clear(births_, std::uint64_t{2} * id_runs_);
    device_.reserve(scratch_, sizeof(std::uint32_t) * count);
  }
  if (dealings_.kills || dealings_.hatches) {
    // One part of the list may get a run of agents more than another.
    device_.reserve(more_scratch_, sizeof(std::uint32_t) * (count + (std::size_t{sum_slots} * changed_run)));
    kernels_.launch_light("count_fates", count, population_.bodies, fates_, count, births_, id_runs_,
                          run_shift_, scratch_, totals_, more_scratch_);
    fated_totals_.copy_from(totals_);
    const Totals totals = take_totals();
    hatched_ = totals.births;
    deaths_ = totals.deaths;
    list_length_ = std::size_t{totals.listed} * sum_slots;
  }
  if (dealings_.sprouts) {
    kernels_.launch_light("count_sprouts", population_.patches(), sprouts_, population_.patches(), totals_);
    sprouted_ = take_totals().births;
  }
  return hatched_ + sprouted_;
}

void BreedView::give_birth(LaunchInfo pass) {
  Population& agents = population_;
  if (hatched_ > 0) {
    const std::uint32_t parents = agents.count();
    scan_.run(births_, id_runs_);
    const FreeIds& ids = agents.grow(hatched_);
    kernels_.launch_light("hatch_agents", list_length_, agents.bodies, agents.state, agents.words(), fates_,
                          more_scratch_, fated_totals_, parents, births_, id_runs_, run_shift_, scratch_,
                          ids.taken, ids.free_before, ids.length);
  }
  if (sprouted_ > 0) {
    const Grid& grid = planes_.grid();
    pass.first = agents.count();
    scan_.run(sprouts_, agents.patches() + 1);
    const FreeIds& ids = agents.grow(sprouted_);
    kernels_["sprout_agents"].launch(Range::plane(grid.width, grid.height), agents.bodies, agents.state,
                                     agents.initial_state, agents.words(), sprouts_, grid, pass, ids.taken,
                                     ids.free_before, ids.length);
  }
}

void BreedView::bury_dead() {
  if (deaths_ == 0) return;
  const std::uint32_t count = population_.count();
  const auto judged = static_cast<std::uint32_t>(count - hatched_ - sprouted_);
  const std::uint32_t survivors = count - deaths_;
  device_.reserve(scratch_, sizeof(std::uint32_t) * deaths_);
  const Buffer& taken = population_.taken_ids();
  kernels_.launch_light("list_holes", list_length_, population_.bodies, fates_, more_scratch_, fated_totals_,
                        survivors, scratch_, totals_, taken, population_.taken_words());
  kernels_.launch_light("fill_holes", deaths_, population_.bodies, population_.state, population_.words(),
                        fates_, judged, survivors, count, scratch_, totals_);
  totals_.fill(0);
  population_.shrink(survivors);
}

}  // namespace myxo::agents
