#include "sim/membranes/engine/stepper.hpp"

#include "base/error.hpp"

namespace myxo::membranes {

Stepper::Stepper(Context& context, RuleIndex& rules, ComputationState& state)
    : context_(context), rules_(rules), state_(state) {
  state_.store.summarise_columns(context_, state_.tree);
  look_ahead();
}

// Selects the rules of the next step, which is the only way to know whether the system has halted.
void Stepper::look_ahead() {
  try {
    next_ = selector_.select(state_.tree, state_.store);
  } catch (const Error& error) {
    // The selection does not fit in memory. The next step tries it again, and reports the error.
    if (!error.is_bad_input()) throw;
    next_.reset();
  }
}

void Stepper::step() {
  try {
    if (!next_) next_ = selector_.select(state_.tree, state_.store);
    if (next_->fired.empty()) return;
    apply(*next_);
  } catch (const Error& error) {
    if (!error.is_bad_input()) throw;
    throw Error::input({}, fmt::format("stopped after step {}, with {} membranes: {}", state_.steps_done,
                                       state_.tree.count, error.without_place()));
  }
  look_ahead();
}

void Stepper::apply(const Selection& selection) {
  for (const Firing& firing : selection.fired) {
    const Rule& rule = rules_.system().rules[firing.rule];
    if (rule.kind == Rule::Kind::dissolution) rules_.note_dissolution(rule.label);
  }
  if (selection.uses(rules_.system(), Rule::Kind::dissolution) ||
      selection.uses(rules_.system(), Rule::Kind::division)) {
    rewrite_and_reshape(selection);
  } else {
    Plan plan = plan_step(context_, rules_, state_.store, selection, {});
    context_.budget().reserve({{&other_store_.storage, plan.layout.bytes}});
    rewriter_.rewrite(std::move(plan), selection, state_.tree, state_.store, other_store_);
    std::swap(state_.store, other_store_);
    has_reshaped_ = false;
  }
  state_.store.summarise_columns(context_, state_.tree);
  if (selection.sent_to_environment != no_object) add_one(state_.environment, selection.sent_to_environment);
  state_.fired = selection.fired;
  ++state_.steps_done;
}

void Stepper::rewrite_and_reshape(const Selection& selection) {
  const std::vector<LabelGrowth> growths = reshaper_.count(state_.tree, state_.store.layout.tables.size());
  Plan plan = plan_step(context_, rules_, state_.store, selection, growths);
  Layout layout = plan.layout;
  for (Label label = 0; label < growths.size(); ++label) layout.tables[label].rows = growths[label].rows;
  layout.arrange(context_);

  // The rows are rewritten into the other store and then copied back, into larger storage if they need it.
  Buffer larger;
  std::vector<MemoryBudget::Need> needs = reshaper_.needs(other_tree_, layout);
  needs.push_back({&other_store_.storage, plan.layout.bytes});
  if (layout.bytes > state_.store.storage.size()) needs.push_back({&larger, layout.bytes});
  has_reshaped_ = false;
  context_.budget().reserve(needs);

  rewriter_.rewrite(std::move(plan), selection, state_.tree, state_.store, other_store_);
  if (!larger.empty()) {
    context_.budget().release(state_.store.storage);
    state_.store.storage = std::move(larger);
  }
  state_.store.adopt(context_, std::move(layout));
  reshaper_.reshape(state_.tree, other_store_, other_tree_, state_.store);
  // Rows keep their order, and the skin began as the first of its label.
  other_tree_.skin = state_.store.layout.tables[rules_.system().start.front().label].first;
  std::swap(state_.tree, other_tree_);
  has_reshaped_ = true;
}

}  // namespace myxo::membranes
