#include "tests/sim/membranes/reference.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace myxo::test {
namespace {

using namespace membranes;
using Counts = std::map<Object, std::uint64_t>;

struct Cell {
  std::uint32_t number = 0;  // The number of the membrane that this is, or is a copy of.
  std::uint64_t copy = 0;
  Label label = 0;
  Charge charge = Charge::neutral;
  Counts counts;
  std::vector<Cell> children;
  Counts made;
  std::optional<Charge> evolved_charge;  // The charge from the last evolution that it uses.
  const Rule* chosen = nullptr;
  int divisions = 0;  // How often it and its ancestors have divided in this step so far.
};

Multiset multiset_of(const Counts& counts) {
  Multiset multiset;
  for (const auto& [object, count] : counts) {
    if (count > 0 && object != no_object) multiset.push_back({object, count});
  }
  return multiset;
}

Cell cell_of(const Configuration& configuration, std::uint32_t number) {
  Cell cell{.number = number, .label = configuration[number].label, .charge = configuration[number].charge};
  for (const Item& item : configuration[number].contents) cell.counts[item.object] = item.count;
  for (std::uint32_t child = 0; child < configuration.size(); ++child) {
    if (configuration[child].parent == number) cell.children.push_back(cell_of(configuration, child));
  }
  return cell;
}

void select(const System& system, Cell& cell, Cell* parent, Counts& fired) {
  for (Cell& child : cell.children) select(system, child, &cell, fired);
  for (std::uint32_t index = 0; index < system.rules.size(); ++index) {
    const Rule& rule = system.rules[index];
    if (rule.label != cell.label || rule.charge != cell.charge) continue;
    if (rule.kind == Rule::Kind::evolution) {
      const std::uint64_t times = std::exchange(cell.counts[rule.object], 0);
      for (const Item& item : rule.products) cell.made[item.object] += item.count * times;
      if (times > 0) cell.evolved_charge = rule.new_charge.value_or(rule.charge);
      fired[index] += times;
    } else if (cell.chosen == nullptr && (parent != nullptr || rule.kind == Rule::Kind::send_out)) {
      std::uint64_t& count = (rule.kind == Rule::Kind::send_in ? parent->counts : cell.counts)[rule.object];
      if (count == 0) continue;
      --count;
      cell.chosen = &rule;
      ++fired[index];
    }
  }
}

void mark_daughter(Cell& cell, std::uint64_t daughter) {
  cell.copy |= daughter << cell.divisions++;
  for (Cell& child : cell.children) mark_daughter(child, daughter);
}

// Adds what becomes of `cell` to its parent's objects and children.
void execute(Cell cell, Counts& outside, std::vector<Cell>& siblings) {
  for (Cell& child : std::exchange(cell.children, {})) execute(std::move(child), cell.counts, cell.children);
  for (const auto& [object, count] : cell.made) cell.counts[object] += count;
  cell.charge = cell.evolved_charge.value_or(cell.charge);
  const Rule* rule = cell.chosen;
  if (rule == nullptr) {
    siblings.push_back(cell);
  } else if (rule->kind == Rule::Kind::dissolution) {
    ++outside[rule->outcomes[0].object];
    for (const auto& [object, count] : cell.counts) outside[object] += count;
    std::ranges::copy(cell.children, std::back_inserter(siblings));
  } else if (rule->kind == Rule::Kind::division) {
    for (const std::uint64_t which : {0, 1}) {
      Cell& daughter = siblings.emplace_back(cell);
      daughter.charge = rule->outcomes.at(which).charge;
      ++daughter.counts[rule->outcomes.at(which).object];
      mark_daughter(daughter, which);
    }
  } else {
    ++(rule->kind == Rule::Kind::send_in ? cell.counts : outside)[rule->outcomes[0].object];
    cell.charge = rule->outcomes[0].charge;
    siblings.push_back(cell);
  }
}

using Lineage = std::vector<std::pair<const Cell*, const Cell*>>;

void list(const Cell& cell, const Cell* parent, Lineage& all) {
  all.emplace_back(&cell, parent);
  for (const Cell& child : cell.children) list(child, &cell, all);
}

Configuration configuration_of(const Cell& skin) {
  Lineage all;
  list(skin, nullptr, all);
  std::ranges::sort(all, {}, [](const auto& it) {
    return std::tuple(it.first->copy > 0, it.first->number, it.first->copy);
  });
  std::map<const Cell*, std::uint32_t> numbers{{nullptr, no_parent}};
  for (std::uint32_t number = 0; number < all.size(); ++number) numbers[all[number].first] = number;
  Configuration configuration;
  for (const auto& [cell, parent] : all)
    configuration.push_back({numbers[parent], cell->label, cell->charge, multiset_of(cell->counts)});
  return configuration;
}

}  // namespace

bool ReferenceComputation::step() {
  Cell skin = cell_of(configuration, 0);
  Counts times;
  select(system, skin, nullptr, times);
  if (multiset_of(times).empty()) return false;
  fired.clear();
  for (const auto& [rule, count] : multiset_of(times)) fired.push_back({rule, count});

  Counts outside;
  for (const Item& item : environment) outside[item.object] = item.count;
  std::vector<Cell> top;
  execute(std::move(skin), outside, top);
  environment = multiset_of(outside);
  configuration = configuration_of(top.front());
  return true;
}

}  // namespace myxo::test
