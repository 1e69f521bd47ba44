#include "sim/membranes/cooperative/cooperative_computation.hpp"

#include <cmath>
#include <map>

#include "compute/tally.hpp"
#include "sim/membranes/cooperative/network_builder.hpp"
#include "sim/membranes/cooperative/traffic.hpp"
#include "sim/membranes/engine/saving.hpp"
#include "sim/membranes/engine/transfer.hpp"

namespace myxo::membranes {
namespace {

RunsOptions options_for(const System& system, RunsOptions options, StateReader* saved) {
  if (saved == nullptr) return options;
  check_names(*saved, system);
  options.seeds.resize(saved->get_number("runs", most_repeats));
  options.interval = std::bit_cast<double>(saved->get_number("interval"));
  saved->require(!options.seeds.empty() && options.interval >= 0 && options.interval <= 1e30,
                 "it has no valid runs");
  return options;
}

// Puts each second daughter of a tissue next to her mother.
void order_by_descent(std::vector<Membrane>& shape, const StoredRun& run) {
  std::vector<std::uint32_t> next(run.size());
  for (std::uint32_t number = 1; number < run.size(); ++number) {
    const std::uint32_t mother = run[number].state >> state_shift;
    next[number] = std::exchange(next[mother != 0 ? mother : number - 1], number);
  }
  for (std::uint32_t number = next[0], preorder = 1; number != 0; number = next[number])
    shape[number].preorder = preorder++;
}

}  // namespace

CooperativeComputation::CooperativeComputation(Device& device, const System& system, const Network& network,
                                               const RunsOptions& options, StateReader* saved)
    : device_(device),
      system_(system),
      network_(network),
      options_(options_for(system, options, saved)),
      runs_(device, system, network, options_, saved) {
  if (saved == nullptr) return;
  const auto rules = saved->get<std::vector<std::uint32_t>>("fired_rules", 0, system.rule_count());
  const auto times = saved->get<std::vector<std::uint64_t>>("fired_times", rules.size(), rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    saved->require(rules[i] < system.rule_count(), "it names a rule that the system lacks");
    fired_.push_back({rules[i], times[i]});
  }
}

void CooperativeComputation::save(StateWriter& writer) {
  save_names(writer, system_);
  writer.put_number("runs", options_.seeds.size());
  writer.put_number("interval", std::bit_cast<std::uint64_t>(options_.interval));
  runs_.save(writer);
  std::vector<std::uint32_t> rules(fired_.size());
  std::vector<std::uint64_t> times(fired_.size());
  std::ranges::transform(fired_, rules.begin(), &Firing::rule);
  std::ranges::transform(fired_, times.begin(), &Firing::times);
  writer.put("fired_rules", rules);
  writer.put("fired_times", times);
}

void CooperativeComputation::note_firings(std::span<const std::uint64_t> firings) {
  std::vector<Firing> all;
  for (std::size_t index = 0; index < firings.size(); ++index) {
    if (firings[index] > 0) all.push_back({network_.rules[index], firings[index]});
  }
  std::ranges::sort(all, {}, &Firing::rule);
  fired_.clear();
  for (const Firing& firing : all) {
    if (fired_.empty() || fired_.back().rule != firing.rule) fired_.push_back({firing.rule});
    fired_.back().times = capped_sum(fired_.back().times, firing.times);
  }
}

void CooperativeComputation::advance(std::uint64_t most, Carpet& carpet) {
  std::uint64_t step = steps_done();
  const std::uint64_t reshapes_before = reshapes();
  // Making room moves the cells, even if the step is then refused.
  first_run_.reset();
  const std::vector<std::uint64_t> log = runs_.advance(most, true);
  const std::size_t width = network_.rules.size();
  for (std::size_t first = 0; first < log.size(); first += width) {
    note_firings(std::span(log).subspan(first, width));
    ++step;
    for (const auto& [rule, times] : fired_) carpet.add(step, rule, times);
  }
  firings_.assign(log.end() - width, log.end());
  is_tree_current_ = is_tree_current_ && reshapes() == reshapes_before && !has_constants(system_.model);
}

std::vector<Flow> CooperativeComputation::traffic() {
  if (firings_.empty()) return {};
  return is_tissue(system_.model) ? traffic_of(system_, network_, runs_.kernels().read_exchanges())
                                  : traffic_of(network_, firings_);
}

const StoredRun& CooperativeComputation::first_run(bool with_contents) {
  if (!first_run_ || (with_contents && !has_contents_)) {
    first_run_ = runs_.store().read(0, with_contents);
    has_contents_ = with_contents;
  }
  return *first_run_;
}

Configuration CooperativeComputation::configuration_of(const StoredRun& run) const {
  Configuration configuration;
  std::vector<std::uint32_t> indices(positions());
  for (std::uint32_t number = 0; number < positions(); ++number) {
    const StoredCell& cell = run[number];
    if (cell.state == absent_state) continue;
    indices[number] = configuration.size();
    const bool is_flat = is_tissue(system_.model);
    configuration.push_back({.parent = number == 0 ? no_parent
                                       : is_flat   ? 0
                                                   : indices[cell.state >> state_shift],
                             .label = network_.addresses[cell.table].label,
                             .charge = static_cast<Charge>(cell.state & state_charge),
                             .contents = is_flat && number == 0 ? Multiset{} : cell.contents});
  }
  return configuration;
}

std::span<const StoredCell> CooperativeComputation::first_run_membranes(bool with_contents) {
  return std::span(first_run(with_contents)).first(positions()).subspan(is_tissue(system_.model) ? 1 : 0);
}

Configuration CooperativeComputation::configuration() {
  return configuration_of(first_run(true));
}

const Tree& CooperativeComputation::tree() {
  if (is_tree_current_) return tree_;
  const StoredRun& run = first_run(false);
  std::vector<Membrane> shape = shape_of(configuration_of(run));
  if (is_tissue(system_.model)) order_by_descent(shape, run);
  std::vector<Membrane> membranes(positions());
  std::vector<std::uint8_t> charges(positions());
  tree_ = {.positions = positions(), .count = static_cast<std::uint32_t>(shape.size())};
  for (std::uint32_t position = 0, index = 0; position < positions(); ++position) {
    if (run[position].state == absent_state) continue;
    const std::uint32_t above = run[position].state >> state_shift;
    Membrane& membrane = membranes[position] = shape[index++];
    membrane.parent = position == 0 || is_tissue(system_.model) ? 0 : above;
    membrane.origin = position < runs_.first_record().cells_before ? position : above;
    charges[position] = bit_of(static_cast<Charge>(run[position].state & state_charge));
    tree_.deepest = std::max(tree_.deepest, membrane.depth);
  }
  tree_.membranes = device_.buffer_of(membranes);
  tree_.charges = device_.buffer_of(charges);
  is_tree_current_ = true;
  return tree_;
}

Multiset CooperativeComputation::environment() {
  const StoredRun& run = first_run(false);
  return runs_.store().contents(is_tissue(system_.model) ? run.front() : run.back());
}

Multiset CooperativeComputation::contents(std::uint32_t position) {
  const StoredCell& cell = first_run(false).at(position);
  return has_contents_ ? cell.contents : runs_.store().contents(cell);
}

Multiset CooperativeComputation::totals() {
  std::map<Object, std::uint64_t> sums;
  for (const StoredCell& cell : first_run_membranes(true)) {
    for (const auto& [object, count] : cell.contents) sums[object] = capped_sum(sums[object], count);
  }
  Multiset all;
  for (const auto& [object, sum] : sums) all.push_back({object, sum});
  return all;
}

std::vector<std::uint64_t> CooperativeComputation::label_counts() {
  std::vector<std::uint64_t> counts(system_.labels.size());
  for (const StoredCell& cell : first_run_membranes(false)) {
    if (cell.state != absent_state) ++counts[network_.addresses[cell.table].label];
  }
  return counts;
}

void CooperativeComputation::count_into(Buffer& counts, Object object) {
  const StoredRun& run = first_run(!is_tissue(system_.model));
  std::vector<float> held(positions());
  std::map<std::uint32_t, std::vector<std::uint64_t>> columns;
  for (std::uint32_t position = 0; position < positions(); ++position) {
    const StoredCell& cell = run[position];
    const std::uint32_t slot = network_.slot_of(cell.table, object);
    if (slot == no_slot) continue;
    if (!has_contents_ && !columns.contains(slot)) columns[slot] = runs_.store().column(cell.table, slot);
    held[position] =
        static_cast<float>(has_contents_ ? copies_in(cell.contents, object) : columns[slot][cell.row]);
  }
  device_.upload(counts, held);
}

std::vector<Measure> CooperativeComputation::measures(const std::vector<ObjectMeasure>& counted) {
  counted_ = counted;
  const std::vector<RunReading> readings = runs_.read(counted);
  if (readings.size() == 1) return readings.front().measures;
  const auto runs = static_cast<double>(readings.size());
  std::vector<Measure> measures;
  for (std::size_t index = 0; index < readings.front().measures.size(); ++index) {
    double sum = 0;
    for (const RunReading& reading : readings) sum += reading.measures[index].value;
    double squares = 0;
    for (const RunReading& reading : readings) {
      const double difference = reading.measures[index].value - (sum / runs);
      squares += difference * difference;
    }
    const std::string& name = readings.front().measures[index].name;
    measures.push_back({name, sum / runs});
    measures.push_back({spread_name(name), std::sqrt(squares / (runs - 1))});
  }
  return measures;
}

std::uint64_t CooperativeComputation::hash() {
  const std::vector<RunReading> readings = runs_.read(counted_);
  std::uint64_t hash = readings.front().hash;
  for (const RunReading& reading : std::span(readings).subspan(1)) hash = combine_hash(hash, reading.hash);
  return hash;
}

}  // namespace myxo::membranes
