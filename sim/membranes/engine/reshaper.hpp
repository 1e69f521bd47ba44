#pragma once

#include "compute/scan.hpp"
#include "sim/membranes/engine/selector.hpp"

namespace myxo::membranes {

// Divides and dissolves membranes. See reshape.cl.
class Reshaper {
 public:
  Reshaper(Workshop& workshop, const Selector& selector)
      : workshop_(workshop), selector_(selector), scan_(workshop.device()) {}

  // For each label. Refuses more membranes than can be numbered.
  std::vector<Brood> count(const Tree& tree, std::size_t labels);
  std::vector<Workshop::Need> needs(Tree& next, const Layout& layout);
  // Fills `tree` and the cells of `store`, which has the old columns and the counted rows.
  void reshape(const Tree& old_tree, const Store& old_store, Tree& tree, Store& store);

 private:
  Workshop& workshop_;
  const Selector& selector_;
  Scan scan_;
  Buffer by_position_, by_number_, by_turn_;
  Buffer origins_, broods_, deepest_;
};

}  // namespace myxo::membranes
