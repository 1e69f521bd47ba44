// What the networks of tissues and of trees of membranes have in common.
#pragma once

#include <span>

#include "sim/membranes/cooperative/network.hpp"

namespace myxo::membranes {

// Adds a table for each list of objects, which may repeat and come in any order.
void add_tables(Network& network, std::vector<std::vector<Object>> objects);
// Appends the multiset's counts in that table to the network's terms.
void add_terms(Network& network, std::uint32_t table, const Multiset& multiset);

// Finds the components: sets of rules that are joined by the slots which they need.
class Competition {
 public:
  Competition(std::size_t rules, std::size_t slots);

  void add_needs(std::uint32_t rule, std::span<const SlotCount> needs);
  // The lowest rule of the component.
  std::uint32_t component_of(std::uint32_t rule);

 private:
  std::vector<std::uint32_t> joined_;
  std::vector<std::uint32_t> first_to_need_;
};

template <class Element>
std::span<const Element> part_of(const std::vector<Element>& list, Span span) {
  return std::span(list).subspan(span.first, span.end - span.first);
}

// Returns the part of `list` that `add` adds to it.
Span appended_to(const auto& list, const auto& add) {
  const auto first = static_cast<unsigned>(list.size());
  add();
  return {first, static_cast<unsigned>(list.size())};
}

// Appends `more` to `list`, and returns the part that it takes there.
template <class Element>
Span append(std::vector<Element>& list, const std::vector<Element>& more) {
  return appended_to(list, [&] { list.insert(list.end(), more.begin(), more.end()); });
}

Network tree_network(const System& system, const NetworkReports& reports);
Network tissue_network(const System& system, const NetworkReports& reports);

}  // namespace myxo::membranes
