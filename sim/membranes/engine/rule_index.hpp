#pragma once

#include <optional>
#include <set>
#include <span>
#include <unordered_map>

#include "sim/membranes/engine/membrane.h"
#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

// Looks up a system's rules by label, charge and object, and tracks which labels can be the parents of which.
class RuleIndex {
 public:
  // The rules that one object can use in membranes of one label and charge.
  struct Entry {
    // An evolution takes every copy that is left, so no rule after it is ever used.
    std::optional<std::uint32_t> evolution;
    std::vector<std::uint32_t> others;
  };

  explicit RuleIndex(const System& system);

  const System& system() const { return system_; }
  const Entry& entry(Label label, Charge charge, Object object) const;
  std::span<const std::uint32_t> send_ins(Label label) const { return send_ins_[label]; }

  // Records that a membrane with this label has dissolved, so its children may have moved up to its parent.
  void note_dissolution(Label label) { has_dissolved_[label] = true; }
  // Takes the nesting of labels from a restored tree. `shape` is indexed by number.
  void note_nesting(std::span<const Membrane> shape);
  // Every label that the parent of a membrane with this label may have.
  std::vector<Label> parents_of(Label label) const;

 private:
  const System& system_;
  std::vector<std::unordered_map<std::uint64_t, Entry>> entries_;  // By label.
  Entry no_rules_;
  std::vector<std::vector<std::uint32_t>> send_ins_;
  std::vector<std::set<Label>> initial_parents_;
  std::vector<bool> has_dissolved_;
};

}  // namespace myxo::membranes
