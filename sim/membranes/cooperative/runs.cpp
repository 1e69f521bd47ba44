#include "sim/membranes/cooperative/runs.hpp"

#include <numeric>

#include "base/text.hpp"
#include "compute/tally.hpp"
#include "sim/membranes/cooperative/network_builder.hpp"
#include "sim/membranes/model/notation.hpp"

namespace myxo::membranes {

Runs::Runs(Device& device, const System& system, const Network& network, const RunsOptions& options,
           StateReader* saved)
    : device_(device),
      system_(system),
      network_(network),
      interval_(options.interval),
      store_(device, network, options.seeds.size(), options.memory),
      kernels_(device, system.model, network, store_),
      progress_(options.seeds.size()) {
  const auto cells = static_cast<unsigned>(system.start.size());
  for (const std::uint64_t seed : options.seeds)
    records_.push_back({.seed = seed, .cells = cells, .cells_before = cells});
  if (saved != nullptr) {
    load(*saved);
  } else {
    const StoredRun start = initial_run(system, network);
    store_.lay_out(rows_of(start, network));
    store_.write(start, 0, store_.runs());
  }
  kernels_.begin_batch(records_, 0, false);
  kernels_.look_ahead();
  const std::vector<std::uint32_t> activity = kernels_.read_activity();
  for (std::size_t run = 0; run < activity.size(); ++run) progress_[run].halted = activity[run] == 0;
}

bool Runs::halted() const {
  return std::ranges::all_of(progress_, &Progress::halted);
}

// `rows` is the least room that each table gets.
void Runs::write_runs(const std::vector<StoredRun>& runs, std::vector<std::uint32_t> rows) {
  for (const StoredRun& run : runs)
    std::ranges::transform(rows, rows_of(run, network_), rows.begin(), std::ranges::max);
  store_.lay_out(rows);
  for (std::uint32_t run = 0; run < runs.size(); ++run) store_.write(runs[run], run, 1);
}

void Runs::make_room_to_divide() {
  const std::vector<std::uint32_t> dividers = kernels_.read_dividers();
  if (std::ranges::max(dividers) == 0) return;
  const auto rows = store_.rows.read<std::uint32_t>(dividers.size());
  std::vector<std::uint32_t> wanted(network_.tables.size());
  std::vector<std::uint64_t> cells(store_.runs());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    std::uint32_t& most = wanted[index / store_.runs()];
    most = std::max(most, rows[index] + dividers[index]);
    cells[index % store_.runs()] += rows[index] + dividers[index];
  }
  if (std::ranges::max(cells) > most_tissue_cells)
    throw Error::input(
        {}, fmt::format("the next step could pass the limit of {} cells", grouped(most_tissue_cells)));
  if (std::ranges::equal(wanted, store_.layout(), std::less_equal(), {}, &CellTable::capacity)) return;
  std::vector<StoredRun> runs(store_.runs());
  for (std::uint32_t run = 0; run < runs.size(); ++run) runs[run] = store_.read(run, true);
  write_runs(runs, wanted);
}

std::uint32_t Runs::cycle() const {
  return system_.model == Model::probabilistic
             ? static_cast<std::uint32_t>(std::clamp<double>(interval_, 1, longest_cycle))
             : 1;
}

// The steps of a batch follow one another without a wait. After a halt, the rest of them do nothing.
std::uint32_t Runs::longest_batch(bool is_logged) const {
  if (network_.can_divide()) return 1;
  const std::size_t longest =
      system_.model == Model::stochastic && interval_ == 0 ? 4096 : std::max(64 / cycle(), 1U);
  const std::size_t longest_log = std::size_t{1} << 18;
  return is_logged ? std::clamp<std::size_t>(longest_log / (network_.rules.size() + 1), 1, longest) : longest;
}

std::vector<RunRecord> Runs::take_batch(std::uint32_t steps, bool is_logged) {
  kernels_.begin_batch(records_, steps, is_logged);
  if (system_.model != Model::stochastic) {
    for (std::uint32_t done = 0; done < steps; ++done)
      kernels_.take_step(steps_done_ + done, done + 1, cycle());
    return kernels_.read_records();
  }
  while (true) {
    kernels_.react(steps_done_, steps, static_cast<float>(interval_));
    std::vector<RunRecord> records = kernels_.read_records();
    if (std::ranges::any_of(records, &RunRecord::fault) ||
        std::ranges::count(records, steps, &RunRecord::progress) == std::ssize(records))
      return records;
  }
}

std::string Runs::describe_fault(const RunRecord& record) const {
  if (record.fault == fault_count) return "a count would reach 2^63";
  if (record.fault == fault_rate) return "the rates of the reactions add up to more than 3e38";
  if (record.fault == fault_reactions) {
    return fmt::format("the next step has more than {} reactions. Make membranes.interval shorter",
                       grouped(most_reactions_in_step));
  }
  return fmt::format("rules that can be used in the next step would give the membrane {} different charges",
                     to_text(system_, network_.addresses.at(record.faulty_cell)));
}

std::vector<std::uint64_t> Runs::advance(std::uint64_t most, bool is_logged) {
  auto steps = static_cast<std::uint32_t>(std::min<std::uint64_t>(most, longest_batch(is_logged)));
  try {
    if (network_.can_divide()) make_room_to_divide();
    store_.back_up();
    // A batch that meets a fault is taken back, and tried again at half the length.
    for (;; steps /= 2) {
      std::vector<RunRecord> records = take_batch(steps, is_logged);
      const auto faulty = std::ranges::find_if(records, &RunRecord::fault);
      if (faulty == records.end()) {
        records_ = std::move(records);
        break;
      }
      store_.restore_backup();
      kernels_.look_ahead();
      if (steps == 1) throw Error::input({}, describe_fault(*faulty));
    }
  } catch (const Error& error) {
    if (!error.is_bad_input()) throw;
    throw Error::input({}, fmt::format("stopped after step {}: {}", steps_done_, error.without_place()));
  }
  const std::vector<std::uint32_t> activity = kernels_.read_activity();
  const std::uint64_t before = steps_done_;
  for (std::size_t run = 0; run < activity.size(); ++run) {
    records_[run].progress = 0;
    if (progress_[run].halted) continue;
    progress_[run] = {before + std::min(steps, activity[run] + 1), activity[run] < steps};
    steps_done_ = std::max(steps_done_, progress_[run].steps);
  }
  return is_logged ? kernels_.read_firings(steps_done_ - before) : std::vector<std::uint64_t>{};
}

// The kernel's measure 0 is of all the objects in membranes.
void Runs::list_measures(const std::vector<ObjectMeasure>& measures) {
  std::vector<std::vector<std::uint32_t>> by_object(system_.objects.size());
  for (std::uint32_t measure = 0; measure < measures.size(); ++measure) {
    for (const Object object : measures[measure].objects) by_object[object].push_back(measure);
  }
  std::vector<Span> spans;
  std::vector<std::uint32_t> listed;
  for (std::uint32_t table = 0; table < network_.tables.size(); ++table) {
    const auto address =
        table < network_.addresses.size() ? std::optional(network_.addresses[table]) : std::nullopt;
    for (const Object object : part_of(network_.objects, network_.tables[table].slots)) {
      spans.push_back(appended_to(listed, [&] {
        if (address && (table > 0 || !is_tissue(system_.model))) listed.push_back(0);
        for (const std::uint32_t measure : by_object[object]) {
          if (measures[measure].counts_in(address)) listed.push_back(measure + 1);
        }
      }));
    }
  }
  slot_measures_ = constant_buffer(device_, spans);
  measures_ = constant_buffer(device_, listed);
  listed_measures_ = measures;
}

std::vector<RunReading> Runs::read(const std::vector<ObjectMeasure>& measures) {
  if (listed_measures_ != measures) list_measures(measures);
  const std::uint32_t runs = store_.runs();
  const std::size_t length = (4 + (2 * measures.size())) * runs;
  device_.reserve(sums_, length * sizeof(std::uint64_t));
  sums_.fill(0);
  const std::uint32_t stripes =
      !device_.info().is_cpu && std::uint64_t{store_.cell_count()} * runs < 1 << 16 ? 32 : 1;
  store_.kernels()["tally_runs"].launch(Range::line(std::size_t{store_.cell_count()} * stripes * runs),
                                        store_.tables, store_.cell_tables, store_.cells, store_.counts,
                                        store_.objects, slot_measures_, measures_, store_.cell_count(),
                                        stripes, runs, sums_);
  const auto sums = sums_.read<std::uint64_t>(length);
  std::vector<RunReading> readings(runs);
  for (std::uint32_t run = 0; run < runs; ++run) {
    const auto sum = [&](std::size_t index) { return static_cast<double>(sums[(index * runs) + run]); };
    const auto count = [&](std::size_t measure) {
      return sum(2 + (2 * measure)) + (0x1p32 * sum(3 + (2 * measure)));
    };
    const auto [steps, halted] = progress_[run];
    const double time = interval_ > 0 ? static_cast<double>(steps) * interval_
                                      : static_cast<double>(records_[run].time) + records_[run].fine_time;
    RunReading& reading = readings[run];
    reading = {
        steps, halted,
        combine_hash(combine_hash(combine_hash(0, steps), sums[run]), std::bit_cast<std::uint64_t>(time))};
    reading.measures.reserve(measures.size() + 3);
    for (std::size_t measure = 0; measure < measures.size(); ++measure)
      reading.measures.push_back({measures[measure].name, count(measure + 1)});
    if (system_.model == Model::stochastic) reading.measures.push_back({"time", time});
    reading.measures.push_back({"membranes", sum(1) - 1});
    reading.measures.push_back({"objects", count(0)});
  }
  return readings;
}

}  // namespace myxo::membranes
