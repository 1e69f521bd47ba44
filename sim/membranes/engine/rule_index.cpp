#include "sim/membranes/engine/rule_index.hpp"

namespace myxo::membranes {
namespace {

std::uint64_t key_of(Charge charge, Object object) {
  return (std::uint64_t{object} << 2) | static_cast<unsigned>(charge);
}

}  // namespace

RuleIndex::RuleIndex(const System& system)
    : system_(system),
      entries_(system.labels.size()),
      send_ins_(system.labels.size()),
      initial_parents_(system.labels.size()),
      has_dissolved_(system.labels.size()) {
  for (std::uint32_t index = 0; index < system.rules.size(); ++index) {
    const Rule& rule = system.rules[index];
    if (rule.kind == Rule::Kind::send_in) {
      send_ins_[rule.label].push_back(index);
      continue;
    }
    Entry& entry = entries_[rule.label][key_of(rule.charge, rule.object)];
    if (entry.evolution) continue;
    if (rule.kind == Rule::Kind::evolution) {
      entry.evolution = index;
    } else {
      entry.others.push_back(index);
    }
  }
  for (const Compartment& membrane : std::span(system.start).subspan(1))
    initial_parents_[membrane.label].insert(system.start[membrane.parent].label);
}

const RuleIndex::Entry& RuleIndex::entry(Label label, Charge charge, Object object) const {
  const auto found = entries_[label].find(key_of(charge, object));
  return found == entries_[label].end() ? no_rules_ : found->second;
}

void RuleIndex::note_nesting(std::span<const Membrane> shape) {
  for (std::set<Label>& parents : initial_parents_) parents.clear();
  for (const Membrane& membrane : shape.subspan(1))
    initial_parents_[membrane.label].insert(shape[membrane.parent].label);
}

std::vector<Label> RuleIndex::parents_of(Label label) const {
  std::set<Label> seen = initial_parents_[label];
  std::vector<Label> parents(seen.begin(), seen.end());
  for (std::size_t next = 0; next < parents.size(); ++next) {
    if (!has_dissolved_[parents[next]]) continue;
    for (const Label above : initial_parents_[parents[next]]) {
      if (seen.insert(above).second) parents.push_back(above);
    }
  }
  return parents;
}

}  // namespace myxo::membranes
