#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "sim/membranes/cooperative/records.h"
#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

inline constexpr std::uint32_t no_slot = UINT32_MAX;
inline constexpr std::uint64_t largest_count = INT64_MAX;

// A system with cooperative rules, as the kernels read it: a reaction network over slots. See records.h.
// Rules that compete for objects, directly or through other rules, form a component.
struct Network {
  // A tissue's first table is its environment's. In the other models, the last is for outside the skin.
  std::vector<CellTable> tables;
  std::vector<Address> addresses;           // Of each table.
  std::vector<std::uint32_t> start_tables;  // For each membrane at the start.
  std::vector<Object> objects;              // Of each slot.
  std::vector<SlotCount> terms;
  std::vector<Span> components;
  std::uint32_t contested = 0;
  std::vector<std::uint32_t> rules;  // The system's rule for each alternative, or for each exchange.

  std::vector<RuleBlock> blocks;
  std::vector<StateBits> bits;
  std::vector<Alternative> alternatives;
  bool can_dissolve = false;
  // For each slot of a stochastic system, the part of `listed` that has the blocks which need it.
  std::vector<Span> readers;

  std::vector<Exchange> exchanges;  // The divisions come last.
  std::uint32_t communications = 0;
  std::uint32_t shared_components = 0;  // The first ones, which take objects from cells of several labels.
  std::vector<std::uint8_t> heirs;      // For each slot, a bit for each daughter that gets its objects.

  std::vector<std::uint32_t> listed;

  bool can_divide() const { return exchanges.size() > communications; }
  // Returns `no_slot` if the table cannot hold the object.
  std::uint32_t slot_of(std::uint32_t table, Object object) const;
  std::uint32_t table_of(std::uint32_t slot) const;
};

// How the making of a network reports on a system. `refuse` must throw.
struct NetworkReports {
  std::function<void(std::optional<std::size_t> rule, const std::string& cause, const std::string& advice)>
      refuse;
  std::function<void(std::size_t rule, const std::string& text)> warn;
};

Network network_of(const System& system, const NetworkReports& reports);

}  // namespace myxo::membranes
