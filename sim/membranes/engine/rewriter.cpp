#include "sim/membranes/engine/rewriter.hpp"

namespace myxo::membranes {

// Uploads the evolutions that are used, grouped by label and charge and then in the order of the rules.
// If none of them changes a charge, it does nothing and returns false.
bool Rewriter::upload_charge_changes(const Selection& selection, const Layout& layout) {
  const std::vector<Rule>& rules = system_.rules;
  const auto changes_charge = [&](const Firing& firing) { return rules[firing.rule].new_charge.has_value(); };
  if (std::ranges::none_of(selection.fired, changes_charge)) return false;
  std::vector<std::vector<ChargeChange>> lists(layout.tables.size() * charge_count);
  for (const Firing& firing : selection.fired) {
    const Rule& rule = rules[firing.rule];
    if (rule.kind != Rule::Kind::evolution) continue;
    lists[(rule.label * charge_count) + static_cast<std::size_t>(rule.charge)].push_back(
        {layout.column_of(rule.label, rule.object), bit_of(rule.new_charge.value_or(rule.charge))});
  }
  std::vector<std::uint32_t> starts{0};
  std::vector<ChargeChange> changes;
  for (const std::vector<ChargeChange>& list : lists) {
    changes.insert(changes.end(), list.begin(), list.end());
    starts.push_back(changes.size());
  }
  context_.device().upload(charge_change_starts_, starts);
  context_.device().upload(charge_changes_, changes);
  return true;
}

void Rewriter::rewrite(Plan plan, const Selection& selection, Tree& tree, Store& store, Store& next) {
  next.adopt(context_, std::move(plan.layout));
  context_.device().upload(term_lists_, plan.term_lists);
  context_.device().upload(terms_, plan.terms);
  const bool changes_charges = upload_charge_changes(selection, store.layout);
  if (selection.has_choices) selector_.consume(tree, store);
  context_.launch_tiles("evolve", next.layout.tiling, next.tables, next.columns, term_lists_, terms_,
                        tree.charges, store.storage, next.storage);
  if (selection.uses(system_, Rule::Kind::dissolution)) {
    context_.launch_tiles("release_contents", next.layout.tiling, next.tables, next.columns, term_lists_,
                          terms_, tree.charges, store.storage, next.storage, tree.membranes,
                          selector_.kinds());
  }
  if (changes_charges) {
    context_.launch_positions("change_charges", tree.positions, tree.membranes, store.tables, store.columns,
                              store.storage, charge_change_starts_, charge_changes_, tree.charges);
  }
  if (selection.has_choices) {
    context_.launch_positions("add_products", tree.positions, tree.membranes, selector_.kinds(),
                              selector_.choices(), selector_.candidates(), next.tables, next.columns,
                              next.storage, tree.charges);
  }
}

}  // namespace myxo::membranes
