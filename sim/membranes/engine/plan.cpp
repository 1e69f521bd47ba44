#include "sim/membranes/engine/plan.hpp"

#include "base/error.hpp"

namespace myxo::membranes {
namespace {

// Upper bounds on a new column's counts, which are known before the column is computed.
struct ColumnBounds {
  std::vector<Term> terms;
  // The most that evolution leaves in one membrane.
  std::array<std::uint64_t, charge_count> most_by_charge{};
  std::uint64_t evolved = 0;  // The total that evolution leaves.
  // The total from send-ins and divisions, which add at most one to a membrane.
  std::uint64_t made = 0;
  std::uint64_t received = 0;  // The total from children that send out or dissolve.

  std::uint64_t most_evolved() const { return std::ranges::max(most_by_charge); }
  std::uint64_t total() const { return capped_sum(evolved, capped_sum(made, received)); }
  std::uint64_t most() const {
    return std::min(total(), capped_sum(most_evolved(), capped_sum(made > 0 ? 1 : 0, received)));
  }
};

using BoundsByLabel = std::vector<std::map<Object, ColumnBounds>>;  // Indexed by label.

void add_term(ColumnBounds& bounds, const Term& term, const ColumnSummary& source) {
  Term* last = bounds.terms.empty() ? nullptr : &bounds.terms.back();
  if (last != nullptr && last->source.object == term.source.object && last->times == term.times) {
    last->charges |= term.charges;
  } else {
    bounds.terms.push_back(term);
  }
  std::uint64_t& most = bounds.most_by_charge.at(std::countr_zero(term.charges));
  most = capped_sum(most, capped_product(source.bits, term.times));
  bounds.evolved = capped_sum(bounds.evolved, capped_product(source.total, term.times));
}

void bound_evolution(const RuleIndex& rules, const Store& store, const Selection& selection,
                     BoundsByLabel& all_bounds) {
  for (Label label = 0; label < all_bounds.size(); ++label) {
    const Table& table = store.layout.tables[label];
    for (std::size_t at = table.first_column * charge_count;
         at < (table.first_column + table.columns) * charge_count; ++at) {
      if (selection.left[at] == 0) continue;
      const Column& column = store.layout.columns[at / charge_count];
      const auto charge = static_cast<Charge>(at % charge_count);
      const std::optional<std::uint32_t> rule = rules.entry(label, charge, column.object).evolution;
      const std::array itself{Item{column.object, 1}};
      for (const Item& product :
           rule ? rules.system().rules[*rule].products : std::span<const Item>(itself)) {
        add_term(all_bounds[label][product.object], {column, product.count, bit_of(charge)},
                 {selection.left[at], store.summaries[at].bits});
      }
    }
  }
}

void bound_transport(const RuleIndex& rules, const Selection& selection, BoundsByLabel& all_bounds) {
  std::map<Label, std::map<Object, std::uint64_t>> sent_up;
  std::map<Label, std::uint64_t> dissolving;
  for (const auto& [index, times] : selection.fired) {
    const Rule& rule = rules.system().rules[index];
    if (rule.kind == Rule::Kind::dissolution) dissolving[rule.label] += times;
    for (const Outcome& outcome : rule.outcomes) {
      if (outcome.object == no_object) continue;
      const bool stays = rule.kind == Rule::Kind::send_in || rule.kind == Rule::Kind::division;
      (stays ? all_bounds[rule.label][outcome.object].made : sent_up[rule.label][outcome.object]) += times;
    }
  }
  for (const auto& [label, count] : dissolving) {
    for (const auto& [object, bounds] : all_bounds[label]) {
      std::uint64_t& sent = sent_up[label][object];
      sent = capped_sum(sent, std::min(bounds.evolved, capped_product(count, bounds.most_evolved())));
    }
  }
  for (const auto& [label, objects] : sent_up) {
    for (const Label parent : rules.parents_of(label)) {
      for (const auto& [object, count] : objects) {
        std::uint64_t& received = all_bounds[parent][object].received;
        received = capped_sum(received, count);
      }
    }
  }
}

}  // namespace

void check_total(std::uint64_t total, const System& system, Label label, Object object) {
  if (total < count_limit) return;
  throw Error::input({}, fmt::format("the count of {} in the membranes labelled {} could pass {}",
                                     system.objects[object], system.labels[label], count_limit - 1));
}

Plan plan_step(const Context& context, const RuleIndex& rules, const Store& store, const Selection& selection,
               std::span<const LabelGrowth> growths) {
  BoundsByLabel all_bounds(store.layout.tables.size());
  bound_evolution(rules, store, selection, all_bounds);
  bound_transport(rules, selection, all_bounds);

  Plan plan{.layout = {.tables = store.layout.tables}};
  for (Label label = 0; label < all_bounds.size(); ++label) {
    Table& table = plan.layout.tables[label];
    if (table.rows == 0) all_bounds[label].clear();
    table.first_column = plan.layout.columns.size();
    table.columns = all_bounds[label].size();
    const std::uint64_t copies = growths.empty() ? 1 : growths[label].most_copies;
    for (const auto& [object, bounds] : all_bounds[label]) {
      check_total(capped_product(bounds.total(), copies), rules.system(), label, object);
      const unsigned width = width_for(context, bounds.most());
      const bool in_bytes = width == 1 && std::ranges::all_of(bounds.terms, [](const Term& term) {
                              return term.source.width == 1;
                            });
      plan.layout.columns.push_back({.width = width, .object = object});
      plan.term_lists.push_back({static_cast<unsigned>(plan.terms.size()),
                                 static_cast<unsigned>(bounds.terms.size()), in_bytes ? 1U : 0U});
      std::ranges::copy(bounds.terms, std::back_inserter(plan.terms));
    }
  }
  plan.layout.arrange(context);
  return plan;
}

}  // namespace myxo::membranes
