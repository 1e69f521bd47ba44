#pragma once

#include "sim/membranes/engine/plan.hpp"

namespace myxo::membranes {

// Applies the selected rules to the multisets and the charges. See rewrite.cl.
class Rewriter {
 public:
  Rewriter(Context& context, const System& system, Selector& selector)
      : context_(context), system_(system), selector_(selector) {}

  // Consumes objects from `store`, and writes the new multisets to `next`, whose storage must be reserved.
  void rewrite(Plan plan, const Selection& selection, Tree& tree, Store& store, Store& next);

 private:
  bool upload_charge_changes(const Selection& selection, const Layout& layout);

  Context& context_;
  const System& system_;
  Selector& selector_;
  Buffer term_lists_, terms_, charge_change_starts_, charge_changes_;
};

}  // namespace myxo::membranes
