#pragma once

#include <optional>
#include <set>
#include <span>
#include <unordered_map>

#include "sim/membranes/engine/tree.h"
#include "sim/membranes/model/system.hpp"

namespace myxo::membranes {

// A system's rules by what sets them off, and which labels can lie in which.
class Rulebook {
 public:
  // The rules that one object in one kind of membrane can use.
  struct Entry {
    // An evolution takes every copy that is left, so no rule after it is ever used.
    std::optional<std::uint32_t> evolution;
    std::vector<std::uint32_t> others;
  };

  explicit Rulebook(const System& system);

  const System& system() const { return system_; }
  const Entry& entry(Label label, Charge charge, Object object) const;
  std::span<const std::uint32_t> send_ins(Label label) const { return send_ins_[label]; }

  // Lets the children of such membranes have their parents' parents.
  void note_dissolution(Label label) { has_dissolved_[label] = true; }
  // For a run that is taken up midway: which labels lie in which is then that of this tree, by number.
  void note_nesting(std::span<const Membrane> shape);
  // Every label that the parent of such a membrane may have.
  std::vector<Label> parents_of(Label label) const;

 private:
  const System& system_;
  std::vector<std::unordered_map<std::uint64_t, Entry>> entries_;  // By label.
  Entry no_rules_;
  std::vector<std::vector<std::uint32_t>> send_ins_;
  std::vector<std::set<Label>> first_parents_;
  std::vector<bool> has_dissolved_;
};

}  // namespace myxo::membranes
