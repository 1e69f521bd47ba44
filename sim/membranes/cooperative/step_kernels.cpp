#include "sim/membranes/cooperative/step_kernels.hpp"

#include <fmt/core.h>

#include <bit>

namespace myxo::membranes {
namespace {

constexpr std::uint32_t most_blocks_for_one_group = 4096;

std::string step_source(Model model) {
  return fmt::format("sim/membranes/cooperative/{}.cl", is_tissue(model)             ? "tissue"
                                                        : model == Model::stochastic ? "gillespie"
                                                                                     : "maximal");
}

}  // namespace

StepKernels::StepKernels(Device& device, Model model, const Network& network, RunStore& store)
    : device_(device),
      model_(model),
      network_(network),
      store_(store),
      kernels_(device.compile(step_source(model))),
      launch_{.runs = store.runs(),
              .log_width = static_cast<unsigned>(network.rules.size()),
              .tables = static_cast<unsigned>(network.tables.size()),
              .slots = static_cast<unsigned>(network.objects.size()),
              .contested = network.contested},
      terms_(constant_buffer(device, network.terms)),
      components_(constant_buffer(device, network.components)),
      listed_(constant_buffer(device, network.listed)),
      firings_(device.buffer(sizeof(std::uint64_t))) {
  constexpr std::uint64_t word = sizeof(std::uint32_t);
  store.reserve(records_, sizeof(RunRecord));
  store.reserve(activity_, word);
  store.reserve(order_, word * network.contested);
  if (is_tissue(model)) {
    exchanges_ = constant_buffer(device, network.exchanges);
    heirs_ = constant_buffer(device, network.heirs);
    logged_count_ = device.buffer(word);
    logged_ = device.buffer(most_logged_exchanges * sizeof(LoggedExchange));
    store.reserve(marks_, word * (launch_.tables + (2 * network.communications)));
    return;
  }
  blocks_ = constant_buffer(device, network.blocks);
  bits_ = constant_buffer(device, network.bits);
  alternatives_ = constant_buffer(device, network.alternatives);
  if (model == Model::stochastic) readers_ = constant_buffer(device, network.readers);
  const std::uint32_t marks = launch_.slots + launch_.tables + (network.contested / 32) + 1;
  store.reserve(marks_, word * marks);
  store.reserve(times_, sizeof(std::uint64_t) * network.blocks.size());
  if (model != Model::stochastic) plan_phases(marks);
}

void StepKernels::plan_phases(std::uint32_t marks) {
  const bool distributes = model_ == Model::probabilistic;
  const auto blocks = static_cast<std::uint32_t>(network_.blocks.size());
  const std::span things(phases_.things);
  things[phase_distribute] = things[phase_find_candidates] = distributes ? network_.contested : 0;
  things[phase_take] = things[phase_apply] = things[phase_find_blocks] = blocks;
  things[phase_share_out] = network_.components.size();
  things[phase_dissolve] = network_.can_dissolve ? 1 : 0;
  things[phase_clear_marks] = marks;
  phases_.distributes = distributes ? 1 : 0;

  // A few runs of a large system would leave most of the device idle, if each had only one work group.
  const DeviceInfo& info = device_.info();
  const std::uint32_t groups_wanted = (info.is_cpu ? 8 : 2) * info.compute_units;
  if (launch_.runs < groups_wanted && blocks > most_blocks_for_one_group) return;
  step_group_ = std::bit_floor(
      std::min<std::size_t>(info.is_cpu ? 32 : 512, kernels_["take_step"].largest_work_group()));
  runs_in_group_ =
      std::bit_ceil(std::min<std::size_t>({((launch_.runs - 1) / groups_wanted) + 1, step_group_, 32}));
}

template <class... Values>
void StepKernels::launch_in(const Range& range, const std::string& name, const Values&... values) {
  kernels_[name].launch(range, launch_, store_.tables, terms_, components_, listed_, records_, store_.cells,
                        store_.counts, marks_, order_, activity_, firings_, values...);
}

template <class... Values>
void StepKernels::launch(const std::string& name, std::size_t things, const Values&... values) {
  if (things == 0) return;
  launch_.things = things;
  // Where a work item has much to do, small groups spread the items over more of the device.
  const std::size_t items = things * launch_.runs;
  const std::size_t group = items >= std::size_t{128} * device_.info().compute_units ? 128 : 32;
  launch_in({.x = items, .group_x = device_.info().is_cpu ? 32 : group}, name, values...);
}

template <class... Values>
void StepKernels::launch_tissue(const std::string& name, std::size_t things, const Values&... values) {
  launch(name, things, exchanges_, store_.cell_tables, store_.rows, store_.plans, store_.arrivals,
         logged_count_, logged_, values...);
}

void StepKernels::begin_batch(const std::vector<RunRecord>& records, std::uint32_t steps, bool is_logged) {
  records_.write(records);
  activity_.fill(0);
  launch_.is_logged = is_logged ? 1 : 0;
  if (!is_logged) return;
  device_.reserve(firings_, sizeof(std::uint64_t) * steps * launch_.log_width);
  firings_.fill(0);
}

void StepKernels::look_ahead() {
  launch_.steps_in_batch = 1;
  if (model_ == Model::stochastic) {
    react(0, 0, 0);
  } else if (is_tissue(model_)) {
    find_exchanges();
  } else {
    take_phases(phase_clear_marks, 1);
  }
}

void StepKernels::take_step(std::uint64_t step, std::uint32_t steps_in_batch, std::uint32_t cycle) {
  launch_.steps_in_batch = steps_in_batch;
  for (std::uint32_t done = 0; done < cycle; ++done) {
    launch_.step = (step * cycle) + done;
    is_tissue(model_) ? step_tissue() : take_phases(0, done + 1 == cycle ? steps_in_batch : 0);
  }
}

void StepKernels::take_phases(std::uint32_t first, std::uint32_t steps_if_active) {
  phases_.steps_if_active = steps_if_active;
  if (first == 0 && runs_in_group_ > 0) {
    const std::size_t groups = (launch_.runs + runs_in_group_ - 1) / runs_in_group_;
    return launch_in({.x = groups * step_group_, .group_x = step_group_}, "take_step", blocks_, bits_,
                     alternatives_, store_.objects, times_, phases_, runs_in_group_);
  }
  for (std::uint32_t phase = first; phase < phase_count; ++phase)
    launch("take_phase", std::span(phases_.things)[phase], blocks_, bits_, alternatives_, store_.objects,
           times_, phases_, phase);
}

void StepKernels::find_exchanges() {
  marks_.fill(0);
  launch_tissue("survey_cells", store_.cell_count());
  launch_tissue("find_exchanges", network_.communications);
}

void StepKernels::step_tissue() {
  if (launch_.is_logged != 0) logged_count_.fill(0);
  launch_tissue("exchange_between_cells", network_.shared_components);
  launch_tissue("exchange_from_cells", store_.cell_count());
  if (network_.can_divide()) {
    launch_tissue("choose_divisions", store_.cell_count());
    launch_tissue("number_daughters", 1, store_.daughter_rows);
  }
  launch_tissue("finish_cells", store_.cell_count(), store_.daughter_rows, heirs_);
  find_exchanges();
}

void StepKernels::react(std::uint64_t step, std::uint32_t steps, float interval) {
  // A card's launch must be short, and one of its work items is slow.
  const std::uint32_t budget = device_.info().is_cpu ? 100'000 : 2'000;
  launch_.step = step;
  launch("react", network_.blocks.empty() ? 0 : 1, blocks_, bits_, alternatives_, readers_, times_,
         static_cast<std::uint32_t>(network_.blocks.size()), interval, steps, budget);
}

std::vector<std::uint64_t> StepKernels::read_firings(std::uint32_t steps) const {
  return firings_.read<std::uint64_t>(std::size_t{steps} * launch_.log_width);
}

std::vector<LoggedExchange> StepKernels::read_exchanges() const {
  return logged_.read<LoggedExchange>(
      std::min<std::size_t>(logged_count_.read_one<std::uint32_t>(), most_logged_exchanges));
}

std::vector<std::uint32_t> StepKernels::read_dividers() const {
  return marks_.read<std::uint32_t>(std::size_t{launch_.tables} * launch_.runs);
}

}  // namespace myxo::membranes
