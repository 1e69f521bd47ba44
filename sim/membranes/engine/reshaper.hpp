#pragma once

#include "compute/scan.hpp"
#include "sim/membranes/engine/selector.hpp"

namespace myxo::membranes {

// Divides and dissolves membranes. See reshape.cl.
class Reshaper {
 public:
  Reshaper(Context& context, const Selector& selector)
      : context_(context), selector_(selector), scan_(context.device()) {}

  // Counts the membranes that each label will have. It refuses more membranes than can be numbered.
  std::vector<LabelGrowth> count(const Tree& tree, std::size_t labels);
  // The buffers that must be reserved before `reshape`.
  std::vector<MemoryBudget::Need> needs(Tree& next, const Layout& layout);
  // Fills `tree` and the counts of `store`. The layout of `store` must have the old columns and the counted
  // rows.
  void reshape(const Tree& old_tree, const Store& old_store, Tree& tree, Store& store);

 private:
  Context& context_;
  const Selector& selector_;
  Scan scan_;
  Buffer by_position_, by_number_, by_preorder_;
  Buffer origins_, growths_, deepest_;
};

}  // namespace myxo::membranes
