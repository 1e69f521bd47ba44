#include "sim/membranes/engine/computation.hpp"

#include "compute/tally.hpp"
#include "sim/membranes/engine/stepper.hpp"
#include "sim/membranes/engine/transfer.hpp"

namespace myxo::membranes {

Colony::Colony(Device& device, const System& system, const ColonyOptions& options)
    : engine_(std::make_unique<Engine>(device, system, options)) {}

Colony::Colony(Device& device, const System& system, const ColonyOptions& options, StateReader& reader)
    : engine_(std::make_unique<Engine>(device, system, options, reader)) {}

Colony::~Colony() = default;

void Colony::save(StateWriter& writer) const {
  engine_->save(writer);
}

void Colony::step() {
  engine_->step();
}

std::uint64_t Colony::steps_done() const {
  return engine_->steps_done_;
}

bool Colony::halted() const {
  const std::optional<Selection>& next = engine_->next_;
  return next && next->fired.empty();
}

const std::vector<Firing>& Colony::fired() const {
  return engine_->fired_;
}

const Tree& Colony::tree() const {
  return engine_->tree_;
}

const Tree* Colony::tree_before() const {
  return engine_->has_reshaped_ ? &engine_->other_tree_ : nullptr;
}

const Multiset& Colony::environment() const {
  return engine_->environment_;
}

Multiset Colony::contents(std::uint32_t position) {
  const Store& store = engine_->store_;
  const auto table = std::ranges::find_if(store.layout.tables, [&](const Table& it) {
    return position >= it.first && position - it.first < it.rows;
  });
  if (table == store.layout.tables.end()) return {};
  Buffer& scratch = engine_->scratch_;
  engine_->workshop_.clear(scratch, table->columns * sizeof(std::uint64_t));
  engine_->workshop_.launch("read_row", table->columns, *table, position - table->first, store.columns,
                            store.cells, scratch);
  const auto counts = scratch.read<std::uint64_t>(table->columns);
  Multiset held;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) held.push_back({store.layout.columns[table->first_column + i].object, counts[i]});
  }
  return held;
}

Multiset Colony::totals() const {
  const Store& store = engine_->store_;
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

std::uint64_t Colony::count_into(Buffer& counts, Object object) {
  const Store& store = engine_->store_;
  engine_->workshop_.device().reserve(counts, tree().positions * sizeof(float));
  engine_->workshop_.launch_positions("read_object", tree().positions, object, tree().membranes, store.tables,
                                      store.columns, store.cells, counts);
  std::uint64_t bound = 0;
  for (std::size_t at = 0; at < store.census.size(); ++at) {
    if (store.layout.columns[at / charge_count].object == object)
      bound = std::max(bound, std::min(store.census[at].bits, store.census[at].total));
  }
  return bound;
}

Configuration Colony::configuration() {
  return read_configuration(tree(), engine_->store_);
}

std::uint64_t Colony::hash() {
  const Store& store = engine_->store_;
  Buffer& sum = engine_->scratch_;
  engine_->workshop_.clear(sum, sizeof(std::uint64_t));
  engine_->workshop_.launch_positions("hash_membranes", tree().positions, tree().membranes, tree().charges,
                                      store.tables, store.columns, store.cells, sum);
  std::uint64_t hash = combine_hash(combine_hash(0, steps_done()), sum.read_one<std::uint64_t>());
  for (const auto& [object, count] : environment()) hash = combine_hash(combine_hash(hash, object), count);
  return hash;
}

}  // namespace myxo::membranes
