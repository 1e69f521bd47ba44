#include "sim/membranes/engine/computation.hpp"

#include "compute/tally.hpp"
#include "sim/membranes/engine/saving.hpp"
#include "sim/membranes/engine/transfer.hpp"

namespace myxo::membranes {

Computation::Computation(Device& device, const System& system, const EngineOptions& options)
    : context_(device, options), rules_(system), state_(initial_state(context_, system)) {}

Computation::Computation(Device& device, const System& system, const EngineOptions& options,
                         StateReader& reader)
    : context_(device, options), rules_(system), state_(load_state(reader, context_, rules_)) {}

void Computation::save(StateWriter& writer) const {
  save_state(writer, rules_.system(), state_);
}

Multiset Computation::contents(std::uint32_t position) {
  const Store& store = state_.store;
  const auto table = std::ranges::find_if(store.layout.tables, [&](const Table& it) {
    return position >= it.first && position - it.first < it.rows;
  });
  if (table == store.layout.tables.end()) return {};
  Buffer& scratch = context_.scratch(table->columns * sizeof(std::uint64_t));
  context_.launch("read_row", table->columns, *table, position - table->first, store.columns, store.storage,
                  scratch);
  const auto counts = scratch.read<std::uint64_t>(table->columns);
  Multiset held;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) held.push_back({store.layout.columns[table->first_column + i].object, counts[i]});
  }
  return held;
}

Multiset Computation::totals() const {
  const Store& store = state_.store;
  std::map<Object, std::uint64_t> sums;
  for (std::uint32_t column = 0; column < store.layout.columns.size(); ++column) {
    if (store.total(column) == 0) continue;
    std::uint64_t& sum = sums[store.layout.columns[column].object];
    sum = capped_sum(sum, store.total(column));
  }
  Multiset all;
  for (const auto& [object, sum] : sums) all.push_back({object, sum});
  return all;
}

std::vector<std::uint64_t> Computation::label_counts() const {
  const std::vector<Table>& tables = state_.store.layout.tables;
  std::vector<std::uint64_t> counts(tables.size());
  std::ranges::transform(tables, counts.begin(), &Table::rows);
  return counts;
}

std::uint64_t Computation::count_into(Buffer& counts, Object object) {
  const Store& store = state_.store;
  context_.device().reserve(counts, tree().positions * sizeof(float));
  context_.launch_positions("read_object", tree().positions, object, tree().membranes, store.tables,
                            store.columns, store.storage, counts);
  std::uint64_t bound = 0;
  for (std::size_t at = 0; at < store.summaries.size(); ++at) {
    if (store.layout.columns[at / charge_count].object == object)
      bound = std::max(bound, std::min(store.summaries[at].bits, store.summaries[at].total));
  }
  return bound;
}

Configuration Computation::configuration() const {
  return read_configuration(tree(), state_.store);
}

std::uint64_t Computation::hash() {
  const Store& store = state_.store;
  Buffer& sum = context_.scratch(sizeof(std::uint64_t));
  context_.launch_positions("hash_membranes", tree().positions, tree().membranes, tree().charges,
                            store.tables, store.columns, store.storage, sum);
  std::uint64_t hash = combine_hash(combine_hash(0, steps_done()), sum.read_one<std::uint64_t>());
  for (const auto& [object, count] : environment()) hash = combine_hash(combine_hash(hash, object), count);
  return hash;
}

}  // namespace myxo::membranes
