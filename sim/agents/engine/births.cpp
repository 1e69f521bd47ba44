#include "sim/agents/engine/births.hpp"

#include <algorithm>

namespace myxo::agents {

Births::Births(EngineKernels& kernels, Population& population, const Planes& planes, Scratch& scratch)
    : kernels_(kernels),
      population_(population),
      planes_(planes),
      scratch_(scratch),
      totals_(kernels.device().buffer(sizeof(Counts) * sum_slots)),
      changed_totals_(kernels.device().buffer(totals_.size())) {}

void Births::clear_requests(const BreedAccess& access) {
  if (access.kills || access.hatches) kernels_.clear(life_events_, population_.count());
  if (access.sprouts) kernels_.clear(sprouts_, cells_to_scan(planes_) + 1);
}

Births::Counts Births::take_counts() {
  Counts all;
  for (const Counts& part : totals_.read<Counts>(sum_slots))
    all = {all.births + part.births, all.deaths + part.deaths, std::max(all.listed, part.listed)};
  totals_.fill(0);
  return all;
}

void Births::count_requests(const BreedAccess& access) {
  Buffer& links = scratch_.first;
  Buffer& changed = scratch_.second;
  const std::uint32_t count = population_.count();
  hatched_ = sprouted_ = deaths_ = 0;
  if (access.hatches) {
    // Runs are longer where ids lie far apart, so that the memory follows the count and not the highest id.
    const std::uint32_t most_runs = std::max(count, 1U << 18);
    for (run_shift_ = 5; population_.id_limit() >> run_shift_ > most_runs;) ++run_shift_;
    id_runs_ = (population_.id_limit() >> run_shift_) + 1;
    kernels_.clear(births_by_run_, std::uint64_t{2} * id_runs_);
    kernels_.device().reserve(links, sizeof(std::uint32_t) * count);
  }
  if (access.kills || access.hatches) {
    // The parts of the list may differ in length by a run of agents.
    kernels_.device().reserve(changed,
                              sizeof(std::uint32_t) * (count + (std::size_t{sum_slots} * changed_run)));
    kernels_.launch_light("count_life_events", count, population_.bodies, life_events_, count, births_by_run_,
                          id_runs_, run_shift_, links, totals_, changed);
    changed_totals_.copy_from(totals_);
    const Counts counts = take_counts();
    hatched_ = counts.births;
    deaths_ = counts.deaths;
    list_length_ = std::size_t{counts.listed} * sum_slots;
  }
  if (access.sprouts) {
    const std::uint32_t cells = cells_to_scan(planes_);
    kernels_.launch_light("count_sprouts", cells, sprouts_, cells, totals_);
    sprouted_ = take_counts().births;
  }
}

void Births::add_newborns(LaunchInfo launch, const Buffer& requests) {
  Population& agents = population_;
  if (hatched_ > 0) {
    const Buffer& links = scratch_.first;
    const Buffer& changed = scratch_.second;
    const std::uint32_t parents = agents.count();
    kernels_.prefix_sum(births_by_run_, id_runs_);
    const FreeIds& ids = agents.grow(hatched_);
    kernels_.launch_light("hatch_agents", list_length_, agents.bodies, agents.state, agents.words(), requests,
                          life_events_, changed, changed_totals_, parents, births_by_run_, id_runs_,
                          run_shift_, links, ids.taken, ids.free_before, ids.length);
  }
  if (sprouted_ > 0) {
    const Grid& grid = planes_.grid();
    launch.first = agents.count();
    kernels_.prefix_sum(sprouts_, cells_to_scan(planes_) + 1);
    const FreeIds& ids = agents.grow(sprouted_);
    kernels_["sprout_agents"].launch(each_cell_of(planes_.size()), agents.bodies, agents.state,
                                     agents.initial_state, agents.words(), sprouts_, grid, launch, ids.taken,
                                     ids.free_before, ids.length);
  }
}

void Births::remove_dead() {
  if (deaths_ == 0) return;
  Buffer& holes = scratch_.first;
  const Buffer& changed = scratch_.second;
  const std::uint32_t count = population_.count();
  const auto old_count = static_cast<std::uint32_t>(count - births());
  const std::uint32_t survivors = count - deaths_;
  kernels_.device().reserve(holes, sizeof(std::uint32_t) * deaths_);
  const Buffer& taken = population_.taken_ids();
  kernels_.launch_light("list_holes", list_length_, population_.bodies, life_events_, changed,
                        changed_totals_, survivors, holes, totals_, taken, population_.taken_words());
  kernels_.launch_light("fill_holes", deaths_, population_.bodies, population_.state, population_.words(),
                        life_events_, old_count, survivors, count, holes, totals_);
  totals_.fill(0);
  population_.shrink(survivors);
}

}  // namespace myxo::agents
