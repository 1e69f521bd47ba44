#include "sim/membranes/engine/selector.hpp"

#include "base/error.hpp"

namespace myxo::membranes {
namespace {

constexpr std::uint32_t every_depth = nothing;

static_assert(static_cast<int>(Rule::Kind::send_in) == does_send_in &&
              static_cast<int>(Rule::Kind::send_out) == does_send_out &&
              static_cast<int>(Rule::Kind::dissolution) == does_dissolve &&
              static_cast<int>(Rule::Kind::division) == does_divide);

Option option_for(const Rule& rule, const Layout& layout) {
  const auto& [first, second] = rule.outcomes;
  return {.kind = static_cast<unsigned>(rule.kind),
          .object = rule.object,
          .column = layout.column_of(rule.label, rule.object),
          .charges = {bit_of(first.charge), bit_of(second.charge)},
          .products = {first.object, second.object}};
}

// Calls `visit` with the place in the census, and the rules, of each object that membranes of `label` hold.
template <class Visit>
void for_each_held(const Store& store, const Rulebook& rules, Label label, const Visit& visit) {
  const Table& table = store.layout.tables[label];
  for (std::size_t at = table.first_column * charge_count;
       at < (table.first_column + table.columns) * charge_count; ++at) {
    if (store.census[at].total == 0) continue;
    visit(at, rules.entry(label, static_cast<Charge>(at % charge_count),
                          store.layout.columns[at / charge_count].object));
  }
}

}  // namespace

Selection Selector::select(const Tree& tree, const Store& store) {
  Selection selection;
  for (const Census& census : store.census) selection.left.push_back(census.total);
  write_menus(store);
  if (!offered_.empty()) {
    choose(tree, store);
    count_choices(tree, store, selection);
    selection.has_choices = !selection.fired.empty();
  }
  for (Label label = 0; label < store.layout.tables.size(); ++label) {
    for_each_held(store, rules_, label, [&](std::size_t at, const Rulebook::Entry& entry) {
      if (entry.evolution && selection.left[at] > 0)
        selection.fired.push_back({*entry.evolution, selection.left[at]});
    });
  }
  std::ranges::sort(selection.fired, {}, &Firing::rule);
  return selection;
}

// A membrane is offered only the rules whose object is about, which are few however many the system has.
void Selector::write_menus(const Store& store) {
  offered_.clear();
  shop_list_.clear();
  shop_columns_.clear();
  stock_start_list_.assign(store.layout.columns.size(), nothing);
  stock_count_ = 0;
  std::vector<std::uint32_t> starts{0};
  for (Label label = 0; label < store.layout.tables.size(); ++label) {
    std::array<std::vector<std::uint32_t>, charge_count> menus;
    for_each_held(store, rules_, label, [&](std::size_t at, const Rulebook::Entry& entry) {
      std::ranges::copy(entry.others, std::back_inserter(menus.at(at % charge_count)));
    });
    add_send_ins(store, label, menus);
    for (std::vector<std::uint32_t>& menu : menus) {
      std::ranges::sort(menu);
      std::ranges::copy(menu, std::back_inserter(offered_));
      starts.push_back(offered_.size());
    }
  }
  if (offered_.empty()) return;
  if (stock_count_ > INT32_MAX) throw Error::input({}, "the system has too many objects to send in");

  std::vector<Option> options;
  options.reserve(offered_.size());
  for (const std::uint32_t rule : offered_)
    options.push_back(option_for(rules_.system().rules[rule], store.layout));
  workshop_.upload(menus_, starts);
  workshop_.upload(options_, options);
  workshop_.upload(shops_, shop_list_);
  workshop_.upload(stock_starts_, stock_start_list_);
}

void Selector::add_send_ins(const Store& store, Label label, std::span<std::vector<std::uint32_t>> menus) {
  if (store.layout.tables[label].rows == 0 || rules_.send_ins(label).empty()) return;
  const std::vector<Label> parents = rules_.parents_of(label);
  for (const std::uint32_t index : rules_.send_ins(label)) {
    const Rule& rule = rules_.system().rules[index];
    bool is_stocked = false;
    for (const Label parent : parents) {
      const std::uint32_t column = store.layout.column_of(parent, rule.object);
      if (column == nothing || store.total(column) == 0) continue;
      is_stocked = true;
      if (stock_start_list_[column] != nothing) continue;
      const Table& table = store.layout.tables[parent];
      stock_start_list_[column] = std::exchange(stock_count_, stock_count_ + table.rows);
      shop_list_.push_back({stock_start_list_[column], table.first, store.layout.columns[column]});
      shop_columns_.push_back(column);
    }
    if (is_stocked) menus[static_cast<std::size_t>(rule.charge)].push_back(index);
  }
}

// Mostly there is enough for everyone, and all can choose at once. If not, children go before their parents.
void Selector::choose(const Tree& tree, const Store& store) {
  const std::uint64_t positions = tree.positions;
  workshop_.reserve({{&choices_, positions * sizeof(std::uint32_t)},
                     {&wishes_, positions * sizeof(std::uint32_t)},
                     {&deeds_, positions},
                     {&stocks_, stock_count_ * sizeof(Stock)}});
  launch_stocks("open_stocks", store.cells, stocks_);
  if (!is_short_after_choosing(tree, store, every_depth)) return;

  launch_stocks("open_stocks", store.cells, stocks_);
  for (std::uint32_t depth = tree.deepest + 1; depth-- > 0;) {
    while (is_short_after_choosing(tree, store, depth)) {
      for (std::uint32_t bit = std::bit_floor(tree.count); bit > 0; bit /= 2) ask(tree, depth, bit);
    }
  }
}

bool Selector::is_short_after_choosing(const Tree& tree, const Store& store, std::uint32_t depth) {
  workshop_.launch_positions("choose", tree.positions, depth, tree.membranes, tree.charges, store.tables,
                             store.columns, store.cells, menus_, options_, stock_starts_, stocks_, choices_,
                             wishes_);
  if (stock_count_ == 0 || depth == 0) return false;
  workshop_.clear(is_short_, sizeof(std::uint32_t));
  ask(tree, depth, 0);
  return is_short_.read_one<std::uint32_t>() != 0;
}

void Selector::ask(const Tree& tree, std::uint32_t depth, std::uint32_t bit) {
  workshop_.launch_positions("ask", tree.positions, depth, bit, tree.membranes, wishes_, stocks_);
  workshop_.launch("answer", stock_count_, static_cast<std::uint32_t>(stock_count_), bit, stocks_, is_short_);
}

void Selector::count_choices(const Tree& tree, const Store& store, Selection& selection) {
  const std::uint32_t first_taken = 1 + offered_.size();
  const std::size_t count = first_taken + (shop_list_.size() * charge_count);
  workshop_.clear(counts_, count * sizeof(std::uint32_t));
  workshop_.launch_positions("count_choices", tree.positions, tree.skin, choices_, options_, deeds_, counts_);
  launch_stocks("count_taken", stocks_, tree.charges, first_taken, counts_);
  const auto counts = counts_.read<std::uint32_t>(count);

  const std::vector<Rule>& rules = rules_.system().rules;
  if (counts[0] != nothing) selection.sent_away = rules[offered_[counts[0]]].outcomes[0].object;
  for (std::size_t option = 0; option < offered_.size(); ++option) {
    const std::uint32_t times = counts[1 + option];
    if (times == 0) continue;
    selection.fired.push_back({offered_[option], times});
    const Rule& rule = rules[offered_[option]];
    if (rule.kind == Rule::Kind::send_in) continue;
    const std::size_t column = store.layout.column_of(rule.label, rule.object);
    selection.left[(column * charge_count) + static_cast<std::size_t>(rule.charge)] -= times;
  }
  for (std::size_t at = 0; at < shop_list_.size() * charge_count; ++at) {
    const std::size_t column = shop_columns_[at / charge_count];
    selection.left[(column * charge_count) + (at % charge_count)] -= counts[first_taken + at];
  }
}

void Selector::spend(const Tree& tree, Store& store) {
  launch_stocks("spend_stocks", stocks_, store.cells);
  workshop_.launch_positions("spend_own", tree.positions, tree.membranes, deeds_, choices_, options_,
                             store.tables, store.columns, store.cells);
}

}  // namespace myxo::membranes
