#include "sim/membranes/cooperative/run_store.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace myxo::membranes {
namespace {

// The kernels' indices have 32 bits.
constexpr std::uint64_t longest_list = std::uint64_t{1} << 30;

void check_length(std::uint64_t length) {
  if (length > longest_list) {
    throw Error::input({}, fmt::format("the system needs {} counts in all its runs, and the limit is {}",
                                       grouped(length), grouped(longest_list)));
  }
}

}  // namespace

StoredRun initial_run(const System& system, const Network& network) {
  const bool is_flat = is_tissue(system.model);
  const auto outside = static_cast<std::uint32_t>(system.start.size());
  StoredRun run;
  run.reserve(outside + 1);
  for (std::uint32_t number = 0; number < outside; ++number) {
    const Compartment& membrane = system.start[number];
    const std::uint32_t parent = number == 0 ? outside : membrane.parent;
    run.push_back({.table = network.start_tables[number],
                   .state = is_flat ? 0 : parent << state_shift | static_cast<unsigned>(membrane.charge),
                   .contents = is_flat && number == 0 ? Multiset{} : membrane.contents});
  }
  if (!is_flat) run.push_back({.table = outside, .state = outside << state_shift});
  return run;
}

std::vector<std::uint32_t> rows_of(const StoredRun& run, const Network& network) {
  std::vector<std::uint32_t> rows(network.tables.size());
  for (const StoredCell& cell : run) ++rows[cell.table];
  return rows;
}

RunStore::RunStore(Device& device, const Network& network, std::uint32_t runs, std::uint64_t memory)
    : objects(constant_buffer(device, network.objects)),
      device_(device),
      network_(network),
      runs_(runs),
      budget_(device, memory),
      kernels_(device.compile("sim/membranes/cooperative/store.cl")) {}

void RunStore::reserve(Buffer& buffer, std::uint64_t bytes_each) {
  check_length(bytes_each * runs_ / sizeof(std::uint64_t));
  budget_.reserve({{&buffer, std::max<std::uint64_t>(bytes_each, 8) * runs_}});
}

void RunStore::lay_out(const std::vector<std::uint32_t>& wanted_rows) {
  std::vector<CellTable> layout = network_.tables;
  std::uint64_t cell_count = 0;
  std::uint64_t count_count = 0;
  for (std::size_t index = 0; index < layout.size(); ++index) {
    CellTable& table = layout[index];
    const std::uint32_t wanted = wanted_rows[index];
    // An odd length keeps the columns from meeting in a processor's cache.
    table.capacity = table.divisions.first == table.divisions.end ? wanted : (wanted + (wanted / 4) + 8) | 1;
    table.first_cell = std::exchange(cell_count, cell_count + table.capacity);
    table.first_count = count_count;
    count_count += std::uint64_t{table.capacity} * (table.slots.end - table.slots.first);
  }
  check_length(std::max(count_count, cell_count) * runs_);
  const std::uint64_t count_bytes = std::max<std::uint64_t>(count_count, 1) * runs_ * sizeof(std::uint64_t);
  const std::uint64_t cell_bytes = cell_count * runs_ * sizeof(CellRecord);
  const std::uint64_t row_bytes = layout.size() * runs_ * sizeof(std::uint32_t);
  const bool is_flat = network_.addresses.size() == layout.size();
  budget_.reserve({{&counts, count_bytes},
                   {&cells, cell_bytes},
                   {&rows, row_bytes},
                   {&backups_.at(0), count_bytes},
                   {&backups_.at(1), cell_bytes},
                   {&backups_.at(2), row_bytes},
                   {&arrivals, is_flat ? count_bytes : 0},
                   {&plans, is_flat ? cell_bytes / 2 : 0},
                   {&daughter_rows, is_flat ? cell_bytes / 2 : 0}});
  layout_ = std::move(layout);
  cell_count_ = cell_count;
  counts_in_run_ = count_count;
  rows_.assign(layout_.size() * runs_, 0);
  std::vector<std::uint32_t> owners;
  for (std::uint32_t table = 0; table < layout_.size(); ++table)
    owners.insert(owners.end(), layout_[table].capacity, table);
  tables = device_.buffer_of(layout_);
  cell_tables = device_.buffer_of(owners);
}

std::uint32_t RunStore::count_index(const StoredCell& cell, std::uint32_t slot) const {
  const CellTable& table = layout_[cell.table];
  return table.first_count + ((slot - table.slots.first) * table.capacity) + cell.row;
}

template <class Word>
std::vector<Word> RunStore::gather(const Buffer& list, std::uint32_t first, std::uint32_t stride,
                                   std::uint32_t count) {
  if (count == 0) return {};
  if (stride == 1) return list.read<Word>(count, first);
  device_.reserve(words_, count * sizeof(Word));
  kernels_["gather_words"].launch(Range::line(count), list, first, stride, count, words_);
  return words_.read<Word>(count);
}

template <class Word>
void RunStore::spread(const std::vector<Word>& words, std::uint32_t first_run, std::uint32_t copies,
                      Buffer& list) {
  if (words.empty()) return;
  if (runs_ == 1) return list.write(words);
  device_.upload(words_, words);
  kernels_["spread_words"].launch(Range::line(words.size() * copies), words_,
                                  static_cast<std::uint32_t>(words.size()), first_run, copies, runs_, list);
}

void RunStore::write(const StoredRun& run, std::uint32_t first_run, std::uint32_t copies) {
  std::vector<CellRecord> records(cell_count_, {absent_state, 0});
  std::vector<std::uint64_t> held(counts_in_run_);
  std::vector<std::uint32_t> filled(layout_.size());
  for (std::uint32_t number = 0; number < run.size(); ++number) {
    const StoredCell placed{.table = run[number].table, .row = filled[run[number].table]++};
    records[layout_[placed.table].first_cell + placed.row] = {run[number].state, number};
    for (const auto& [object, count] : run[number].contents)
      held[count_index(placed, network_.slot_of(placed.table, object))] = count;
  }
  spread(records, first_run, copies, cells);
  spread(held, first_run, copies, counts);
  for (std::size_t table = 0; table < filled.size(); ++table)
    std::fill_n(rows_.begin() + (table * runs_) + first_run, copies, filled[table]);
  if (first_run + copies == runs_) rows.write(rows_);
}

StoredRun RunStore::read(std::uint32_t run, bool with_contents) {
  const auto records = gather<CellRecord>(cells, run, runs_, cell_count_);
  StoredRun stored;
  std::vector<std::uint32_t> filled(layout_.size());
  for (std::uint32_t table = 0; table < layout_.size(); ++table) {
    for (std::uint32_t row = 0; row < layout_[table].capacity; ++row) {
      const auto [state, number] = records[layout_[table].first_cell + row];
      if (state == absent_state && row > 0) break;
      if (number >= stored.size()) stored.resize(number + 1);
      stored[number] = {table, state, row};
      ++filled[table];
    }
  }
  if (!with_contents) return stored;
  const auto held = gather<std::uint64_t>(counts, run, runs_, counts_in_run_);
  for (std::uint32_t index = 0; index < layout_.size(); ++index) {
    const CellTable& table = layout_[index];
    for (std::uint32_t slot = table.slots.first; slot < table.slots.end; ++slot) {
      for (std::uint32_t row = 0; row < filled[index]; ++row) {
        if (const std::uint64_t count = held[count_index({.table = index, .row = row}, slot)]; count > 0)
          stored[records[table.first_cell + row].number].contents.push_back({network_.objects[slot], count});
      }
    }
  }
  return stored;
}

Multiset RunStore::contents(const StoredCell& cell) {
  const CellTable& table = layout_[cell.table];
  const auto held = gather<std::uint64_t>(counts, count_index(cell, table.slots.first) * runs_,
                                          table.capacity * runs_, table.slots.end - table.slots.first);
  Multiset contents;
  for (std::size_t column = 0; column < held.size(); ++column) {
    if (held[column] > 0) contents.push_back({network_.objects[table.slots.first + column], held[column]});
  }
  return contents;
}

std::vector<std::uint64_t> RunStore::column(std::uint32_t table, std::uint32_t slot) {
  return gather<std::uint64_t>(counts, count_index({.table = table}, slot) * runs_, runs_,
                               layout_[table].capacity);
}

void RunStore::back_up() {
  backups_[0].copy_from(counts);
  backups_[1].copy_from(cells);
  backups_[2].copy_from(rows);
}

void RunStore::restore_backup() {
  counts.copy_from(backups_[0]);
  cells.copy_from(backups_[1]);
  rows.copy_from(backups_[2]);
}

}  // namespace myxo::membranes
