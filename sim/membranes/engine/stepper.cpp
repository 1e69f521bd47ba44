#include "sim/membranes/engine/stepper.hpp"

#include "base/error.hpp"
#include "sim/membranes/engine/transfer.hpp"

namespace myxo::membranes {
namespace {

void add_one(Multiset& multiset, Object object) {
  auto item = std::ranges::lower_bound(multiset, object, {}, &Item::object);
  if (item == multiset.end() || item->object != object) item = multiset.insert(item, {object});
  ++item->count;
}

}  // namespace

Colony::Engine::Engine(Device& device, const System& system, const ColonyOptions& options)
    : workshop_(device, options), rules_(system) {
  write_start(workshop_, system, tree_, store_);
  store_.take_census(workshop_, tree_, scratch_);
  look_ahead();
}

// Only the next selection can tell whether the system has halted.
void Colony::Engine::look_ahead() {
  try {
    next_ = selector_.select(tree_, store_);
  } catch (const Error& error) {
    // It is the next step that does not fit, and that will say so.
    if (!error.is_bad_input()) throw;
    next_.reset();
  }
}

void Colony::Engine::step() {
  try {
    if (!next_) next_ = selector_.select(tree_, store_);
    if (next_->fired.empty()) return;
    take(*next_);
  } catch (const Error& error) {
    if (!error.is_bad_input()) throw;
    throw Error::input({}, fmt::format("stopped after step {}, with {} membranes: {}", steps_done_,
                                       tree_.count, error.without_place()));
  }
  look_ahead();
}

bool Colony::Engine::fires(const Selection& selection, Rule::Kind kind) const {
  return std::ranges::any_of(
      selection.fired, [&](const Firing& firing) { return rules_.system().rules[firing.rule].kind == kind; });
}

void Colony::Engine::take(const Selection& selection) {
  for (const Firing& firing : selection.fired) {
    const Rule& rule = rules_.system().rules[firing.rule];
    if (rule.kind == Rule::Kind::dissolution) rules_.note_dissolution(rule.label);
  }
  if (fires(selection, Rule::Kind::dissolution) || fires(selection, Rule::Kind::division)) {
    rewrite_and_reshape(selection);
  } else {
    Plan plan = plan_step(workshop_, rules_, store_, selection, {});
    workshop_.reserve({{&other_store_.cells, plan.layout.bytes}});
    rewrite(std::move(plan), selection);
    std::swap(store_, other_store_);
    has_reshaped_ = false;
  }
  store_.take_census(workshop_, tree_, scratch_);
  if (selection.sent_away != no_object) add_one(environment_, selection.sent_away);
  fired_ = selection.fired;
  ++steps_done_;
}

// Gives the device the evolutions that are used, by label and charge and then in the order of the rules.
// Returns false, and does nothing, unless one of them changes a charge.
bool Colony::Engine::prepare_recharges(const Selection& selection) {
  const std::vector<Rule>& rules = rules_.system().rules;
  const auto changes_charge = [&](const Firing& firing) { return rules[firing.rule].new_charge.has_value(); };
  if (std::ranges::none_of(selection.fired, changes_charge)) return false;
  std::vector<std::vector<Recharge>> lists(store_.layout.tables.size() * charge_count);
  for (const Firing& firing : selection.fired) {
    const Rule& rule = rules[firing.rule];
    if (rule.kind != Rule::Kind::evolution) continue;
    lists[(rule.label * charge_count) + static_cast<std::size_t>(rule.charge)].push_back(
        {store_.layout.column_of(rule.label, rule.object), bit_of(rule.new_charge.value_or(rule.charge))});
  }
  std::vector<std::uint32_t> starts{0};
  std::vector<Recharge> recharges;
  for (const std::vector<Recharge>& list : lists) {
    recharges.insert(recharges.end(), list.begin(), list.end());
    starts.push_back(recharges.size());
  }
  workshop_.upload(recharge_starts_, starts);
  workshop_.upload(recharges_, recharges);
  return true;
}

// From `store_` into `other_store_`.
void Colony::Engine::rewrite(Plan plan, const Selection& selection) {
  Store& next = other_store_;
  next.adopt(workshop_, std::move(plan.layout));
  workshop_.upload(recipes_, plan.recipes);
  workshop_.upload(terms_, plan.terms);
  const bool changes_charges = prepare_recharges(selection);
  if (selection.has_choices) selector_.spend(tree_, store_);
  workshop_.launch_tiles("evolve", next.layout.tiling, next.tables, next.columns, recipes_, terms_,
                         tree_.charges, store_.cells, next.cells);
  if (fires(selection, Rule::Kind::dissolution)) {
    workshop_.launch_tiles("pour", next.layout.tiling, next.tables, next.columns, recipes_, terms_,
                           tree_.charges, store_.cells, next.cells, tree_.membranes, selector_.deeds());
  }
  if (changes_charges) {
    workshop_.launch_positions("recharge", tree_.positions, tree_.membranes, store_.tables, store_.columns,
                               store_.cells, recharge_starts_, recharges_, tree_.charges);
  }
  if (selection.has_choices) {
    workshop_.launch_positions("deliver", tree_.positions, tree_.membranes, selector_.deeds(),
                               selector_.choices(), selector_.options(), next.tables, next.columns,
                               next.cells, tree_.charges);
  }
}

void Colony::Engine::rewrite_and_reshape(const Selection& selection) {
  const std::vector<Brood> broods = reshaper_.count(tree_, store_.layout.tables.size());
  Plan plan = plan_step(workshop_, rules_, store_, selection, broods);
  Layout layout = plan.layout;
  for (Label label = 0; label < broods.size(); ++label) layout.tables[label].rows = broods[label].rows;
  layout.arrange(workshop_);

  // The rows come back to the cells that they started in, unless they have outgrown them.
  Buffer larger;
  std::vector<Workshop::Need> needs = reshaper_.needs(other_tree_, layout);
  needs.push_back({&other_store_.cells, plan.layout.bytes});
  if (layout.bytes > store_.cells.size()) needs.push_back({&larger, layout.bytes});
  has_reshaped_ = false;
  workshop_.reserve(needs);

  rewrite(std::move(plan), selection);
  if (!larger.empty()) {
    workshop_.release(store_.cells);
    store_.cells = std::move(larger);
  }
  store_.adopt(workshop_, std::move(layout));
  reshaper_.reshape(tree_, other_store_, other_tree_, store_);
  // Rows keep their order, and the skin began as the first of its label.
  other_tree_.skin = store_.layout.tables[rules_.system().start.front().label].first;
  std::swap(tree_, other_tree_);
  has_reshaped_ = true;
}

}  // namespace myxo::membranes
