#include "sim/membranes/engine/plan.hpp"

#include "base/error.hpp"

namespace myxo::membranes {
namespace {

// What is known of a new column before any of it is worked out. The numbers are upper bounds.
struct Forecast {
  std::vector<Term> terms;
  std::array<std::uint64_t, charge_count> most_by_charge{};  // In one membrane, from evolution.
  std::uint64_t evolved = 0;                                 // In all of them.
  std::uint64_t made = 0;      // By the membranes' own send-ins and divisions, which make one in each.
  std::uint64_t received = 0;  // From children.

  std::uint64_t most_evolved() const { return std::ranges::max(most_by_charge); }
  std::uint64_t total() const { return capped_sum(evolved, capped_sum(made, received)); }
  std::uint64_t most() const {
    return std::min(total(), capped_sum(most_evolved(), capped_sum(made > 0 ? 1 : 0, received)));
  }
};

using Forecasts = std::vector<std::map<Object, Forecast>>;  // By label.

void add_term(Forecast& forecast, const Term& term, const Census& source) {
  Term* last = forecast.terms.empty() ? nullptr : &forecast.terms.back();
  if (last != nullptr && last->source.object == term.source.object && last->times == term.times) {
    last->charges |= term.charges;
  } else {
    forecast.terms.push_back(term);
  }
  std::uint64_t& most = forecast.most_by_charge.at(std::countr_zero(term.charges));
  most = capped_sum(most, capped_product(source.bits, term.times));
  forecast.evolved = capped_sum(forecast.evolved, capped_product(source.total, term.times));
}

void foresee_evolution(const Rulebook& rules, const Store& store, const Selection& selection,
                       Forecasts& forecasts) {
  for (Label label = 0; label < forecasts.size(); ++label) {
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
        add_term(forecasts[label][product.object], {column, product.count, bit_of(charge)},
                 {selection.left[at], store.census[at].bits});
      }
    }
  }
}

void foresee_traffic(const Rulebook& rules, const Selection& selection, Forecasts& forecasts) {
  std::map<Label, std::map<Object, std::uint64_t>> sent_up;
  std::map<Label, std::uint64_t> dissolving;
  for (const auto& [index, times] : selection.fired) {
    const Rule& rule = rules.system().rules[index];
    if (rule.kind == Rule::Kind::dissolution) dissolving[rule.label] += times;
    for (const Outcome& outcome : rule.outcomes) {
      if (outcome.object == no_object) continue;
      const bool stays = rule.kind == Rule::Kind::send_in || rule.kind == Rule::Kind::division;
      (stays ? forecasts[rule.label][outcome.object].made : sent_up[rule.label][outcome.object]) += times;
    }
  }
  for (const auto& [label, count] : dissolving) {
    for (const auto& [object, forecast] : forecasts[label]) {
      std::uint64_t& sent = sent_up[label][object];
      sent = capped_sum(sent, std::min(forecast.evolved, capped_product(count, forecast.most_evolved())));
    }
  }
  for (const auto& [label, objects] : sent_up) {
    for (const Label parent : rules.parents_of(label)) {
      for (const auto& [object, count] : objects) {
        std::uint64_t& received = forecasts[parent][object].received;
        received = capped_sum(received, count);
      }
    }
  }
}

}  // namespace

void check_total(std::uint64_t total, const System& system, Label label, Object object) {
  if (total < too_many) return;
  throw Error::input({}, fmt::format("the count of {} in the membranes labelled {} could pass {}",
                                     system.objects[object], system.labels[label], too_many - 1));
}

Plan plan_step(const Workshop& workshop, const Rulebook& rules, const Store& store,
               const Selection& selection, std::span<const Brood> broods) {
  Forecasts forecasts(store.layout.tables.size());
  foresee_evolution(rules, store, selection, forecasts);
  foresee_traffic(rules, selection, forecasts);

  Plan plan{.layout = {.tables = store.layout.tables}};
  for (Label label = 0; label < forecasts.size(); ++label) {
    Table& table = plan.layout.tables[label];
    if (table.rows == 0) forecasts[label].clear();
    table.first_column = plan.layout.columns.size();
    table.columns = forecasts[label].size();
    const std::uint64_t copies = broods.empty() ? 1 : broods[label].most_copies;
    for (const auto& [object, forecast] : forecasts[label]) {
      check_total(capped_product(forecast.total(), copies), rules.system(), label, object);
      const unsigned width = width_for(workshop, forecast.most());
      const bool in_bytes = width == 1 && std::ranges::all_of(forecast.terms, [](const Term& term) {
                              return term.source.width == 1;
                            });
      plan.layout.columns.push_back({.width = width, .object = object});
      plan.recipes.push_back({static_cast<unsigned>(plan.terms.size()),
                              static_cast<unsigned>(forecast.terms.size()), in_bytes ? 1U : 0U});
      std::ranges::copy(forecast.terms, std::back_inserter(plan.terms));
    }
  }
  plan.layout.arrange(workshop);
  return plan;
}

}  // namespace myxo::membranes
