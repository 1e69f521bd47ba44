#include "sim/membranes/engine/selector.hpp"

#include "base/error.hpp"

namespace myxo::membranes {
namespace {

constexpr std::uint32_t every_depth = no_index;

static_assert(static_cast<int>(Rule::Kind::send_in) == kind_send_in &&
              static_cast<int>(Rule::Kind::send_out) == kind_send_out &&
              static_cast<int>(Rule::Kind::dissolution) == kind_dissolution &&
              static_cast<int>(Rule::Kind::division) == kind_division);

Candidate candidate_for(const Rule& rule, const Layout& layout) {
  const auto& [first, second] = rule.outcomes;
  return {.kind = static_cast<unsigned>(rule.kind),
          .object = rule.object,
          .column = layout.column_of(rule.label, rule.object),
          .charges = {bit_of(first.charge), bit_of(second.charge)},
          .products = {first.object, second.object}};
}

// For each object and charge that occurs in membranes of `label`, calls `visit` with the index of its summary
// and with its rules.
template <class Visit>
void for_each_held(const Store& store, const RuleIndex& rules, Label label, const Visit& visit) {
  const Table& table = store.layout.tables[label];
  for (std::size_t at = table.first_column * charge_count;
       at < (table.first_column + table.columns) * charge_count; ++at) {
    if (store.summaries[at].total == 0) continue;
    visit(at, rules.entry(label, static_cast<Charge>(at % charge_count),
                          store.layout.columns[at / charge_count].object));
  }
}

}  // namespace

bool Selection::uses(const System& system, Rule::Kind kind) const {
  return std::ranges::any_of(fired,
                             [&](const Firing& firing) { return system.rules[firing.rule].kind == kind; });
}

Selection Selector::select(const Tree& tree, const Store& store) {
  Selection selection;
  for (const ColumnSummary& summary : store.summaries) selection.left.push_back(summary.total);
  list_candidates(store);
  if (!candidate_rules_.empty()) {
    choose(tree, store);
    count_choices(tree, store, selection);
    selection.has_choices = !selection.fired.empty();
  }
  for (Label label = 0; label < store.layout.tables.size(); ++label) {
    for_each_held(store, rules_, label, [&](std::size_t at, const RuleIndex::Entry& entry) {
      if (entry.evolution && selection.left[at] > 0)
        selection.fired.push_back({*entry.evolution, selection.left[at]});
    });
  }
  std::ranges::sort(selection.fired, {}, &Firing::rule);
  return selection;
}

// Only the rules whose object is present are candidates. They are few, however many rules the system has.
void Selector::list_candidates(const Store& store) {
  candidate_rules_.clear();
  supply_column_list_.clear();
  supply_column_indices_.clear();
  supply_start_list_.assign(store.layout.columns.size(), no_index);
  supply_count_ = 0;
  std::vector<std::uint32_t> starts{0};
  for (Label label = 0; label < store.layout.tables.size(); ++label) {
    std::array<std::vector<std::uint32_t>, charge_count> lists;
    for_each_held(store, rules_, label, [&](std::size_t at, const RuleIndex::Entry& entry) {
      std::ranges::copy(entry.others, std::back_inserter(lists.at(at % charge_count)));
    });
    add_send_ins(store, label, lists);
    for (std::vector<std::uint32_t>& list : lists) {
      std::ranges::sort(list);
      std::ranges::copy(list, std::back_inserter(candidate_rules_));
      starts.push_back(candidate_rules_.size());
    }
  }
  if (candidate_rules_.empty()) return;
  if (supply_count_ > INT32_MAX) throw Error::input({}, "the system has too many objects to send in");

  std::vector<Candidate> candidates;
  candidates.reserve(candidate_rules_.size());
  for (const std::uint32_t rule : candidate_rules_)
    candidates.push_back(candidate_for(rules_.system().rules[rule], store.layout));
  context_.device().upload(candidate_starts_, starts);
  context_.device().upload(candidates_, candidates);
  context_.device().upload(supply_columns_, supply_column_list_);
  context_.device().upload(supply_starts_, supply_start_list_);
}

void Selector::add_send_ins(const Store& store, Label label, std::span<std::vector<std::uint32_t>> lists) {
  if (store.layout.tables[label].rows == 0 || rules_.send_ins(label).empty()) return;
  const std::vector<Label> parents = rules_.parents_of(label);
  for (const std::uint32_t index : rules_.send_ins(label)) {
    const Rule& rule = rules_.system().rules[index];
    bool is_supplied = false;
    for (const Label parent : parents) {
      const std::uint32_t column = store.layout.column_of(parent, rule.object);
      if (column == no_index || store.total(column) == 0) continue;
      is_supplied = true;
      if (supply_start_list_[column] != no_index) continue;
      const Table& table = store.layout.tables[parent];
      supply_start_list_[column] = std::exchange(supply_count_, supply_count_ + table.rows);
      supply_column_list_.push_back({supply_start_list_[column], table.first, store.layout.columns[column]});
      supply_column_indices_.push_back(column);
    }
    if (is_supplied) lists[static_cast<std::size_t>(rule.charge)].push_back(index);
  }
}

// Usually no supply is short, and all membranes choose in one pass. Otherwise they choose depth by depth,
// with children before their parents.
void Selector::choose(const Tree& tree, const Store& store) {
  const std::uint64_t positions = tree.positions;
  context_.budget().reserve({{&choices_, positions * sizeof(std::uint32_t)},
                             {&requests_, positions * sizeof(std::uint32_t)},
                             {&kinds_, positions},
                             {&supplies_, supply_count_ * sizeof(Supply)}});
  launch_supplies("reset_supplies", store.storage, supplies_);
  if (!is_short_after_choosing(tree, store, every_depth)) return;

  launch_supplies("reset_supplies", store.storage, supplies_);
  for (std::uint32_t depth = tree.deepest + 1; depth-- > 0;) {
    while (is_short_after_choosing(tree, store, depth)) {
      for (std::uint32_t bit = std::bit_floor(tree.count); bit > 0; bit /= 2)
        count_requests(tree, depth, bit);
    }
  }
}

bool Selector::is_short_after_choosing(const Tree& tree, const Store& store, std::uint32_t depth) {
  context_.launch_positions("choose", tree.positions, depth, tree.membranes, tree.charges, store.tables,
                            store.columns, store.storage, candidate_starts_, candidates_, supply_starts_,
                            supplies_, choices_, requests_);
  if (supply_count_ == 0 || depth == 0) return false;
  context_.clear(is_short_, sizeof(std::uint32_t));
  count_requests(tree, depth, 0);
  return is_short_.read_one<std::uint32_t>() != 0;
}

void Selector::count_requests(const Tree& tree, std::uint32_t depth, std::uint32_t bit) {
  context_.launch_positions("count_requests", tree.positions, depth, bit, tree.membranes, requests_,
                            supplies_);
  context_.launch("update_cutoffs", supply_count_, static_cast<std::uint32_t>(supply_count_), bit, supplies_,
                  is_short_);
}

void Selector::count_choices(const Tree& tree, const Store& store, Selection& selection) {
  const std::uint32_t first_taken = 1 + candidate_rules_.size();
  const std::size_t count = first_taken + (supply_column_list_.size() * charge_count);
  context_.clear(counts_, count * sizeof(std::uint32_t));
  context_.launch_positions("count_choices", tree.positions, tree.skin, choices_, candidates_, kinds_,
                            counts_);
  launch_supplies("count_taken", supplies_, tree.charges, first_taken, counts_);
  const auto counts = counts_.read<std::uint32_t>(count);

  const std::vector<Rule>& rules = rules_.system().rules;
  if (counts[0] != no_index)
    selection.sent_to_environment = rules[candidate_rules_[counts[0]]].outcomes[0].object;
  for (std::size_t candidate = 0; candidate < candidate_rules_.size(); ++candidate) {
    const std::uint32_t times = counts[1 + candidate];
    if (times == 0) continue;
    selection.fired.push_back({candidate_rules_[candidate], times});
    const Rule& rule = rules[candidate_rules_[candidate]];
    if (rule.kind == Rule::Kind::send_in) continue;
    const std::size_t column = store.layout.column_of(rule.label, rule.object);
    selection.left[(column * charge_count) + static_cast<std::size_t>(rule.charge)] -= times;
  }
  for (std::size_t at = 0; at < supply_column_list_.size() * charge_count; ++at) {
    const std::size_t column = supply_column_indices_[at / charge_count];
    selection.left[(column * charge_count) + (at % charge_count)] -= counts[first_taken + at];
  }
}

void Selector::consume(const Tree& tree, Store& store) {
  launch_supplies("consume_supplies", supplies_, store.storage);
  context_.launch_positions("consume_own", tree.positions, tree.membranes, kinds_, choices_, candidates_,
                            store.tables, store.columns, store.storage);
}

}  // namespace myxo::membranes
