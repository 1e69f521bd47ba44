// The network of a tissue. Its rules belong to labels, since its cells come into being as it runs.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/membranes/cooperative/network_builder.hpp"
#include "sim/membranes/model/notation.hpp"

namespace myxo::membranes {
namespace {

class TissueNetworkBuilder {
 public:
  TissueNetworkBuilder(const System& system, const NetworkReports& reports)
      : system_(system), reports_(reports) {}

  Network build() && {
    for (const Compartment& cell : system_.start) {
      const auto [entry, is_new] = tables_.try_emplace(cell.label, tables_.size());
      if (is_new) network_.addresses.push_back({cell.label});
      network_.start_tables.push_back(entry->second);
    }
    choose_rules();
    lay_out_tables();
    add_communications();
    add_divisions();
    list_sides();
    return std::move(network_);
  }

 private:
  struct Draft {
    Exchange exchange{};
    std::uint32_t rule = 0;
  };

  std::uint32_t table_of(const RulePart& part) const { return tables_.at(part.address.label); }

  // What the environment starts with is there without limit, and so is not counted.
  Multiset counted(std::uint32_t table, Multiset multiset) const {
    if (table == 0)
      std::erase_if(multiset,
                    [&](const Item& it) { return copies_in(system_.start.front().contents, it.object) > 0; });
    return multiset;
  }

  void choose_rules() {
    bool has_warned = false;
    for (std::uint32_t index = 0; index < system_.cooperative_rules.size(); ++index) {
      const CooperativeRule& rule = system_.cooperative_rules[index];
      if (!tables_.contains(rule.membrane.address.label) ||
          !tables_.contains(rule.others.front().address.label)) {
        if (!std::exchange(has_warned, true))
          reports_.warn(index, fmt::format("the rule {} is never used, as no cell has its label",
                                           to_text(system_, rule)));
        continue;
      }
      check(index, rule);
      (rule.kind == CooperativeRule::Kind::division ? divisions_ : communications_).push_back(index);
    }
  }

  void check(std::uint32_t index, const CooperativeRule& rule) const {
    const auto takes_nothing = [&](const RulePart& part) {
      return counted(table_of(part), part.takes).empty();
    };
    if (rule.kind == CooperativeRule::Kind::communication) {
      if (takes_nothing(rule.membrane) && takes_nothing(rule.others.front()))
        reports_.refuse(index, "this rule could be used without end, as it takes no object that can run out",
                        {});
    } else if (table_of(rule.membrane) == 0) {
      reports_.refuse(index, "the environment cannot divide", {});
    } else if (system_.model == Model::tissue_separation && system_.alphabets[0].empty() &&
               system_.alphabets[1].empty()) {
      reports_.refuse(index, "this rule separates a cell's objects by two alphabets, and the file gives none",
                      "List them as @ms1 = a, b; and @ms2 = c; since @ms(1) is what the cell 1 starts with.");
    }
  }

  void lay_out_tables() {
    std::vector<std::vector<Object>> objects(tables_.size());
    const auto note = [&](std::uint32_t table, const Multiset& multiset) {
      for (const Item& item : counted(table, multiset)) objects[table].push_back(item.object);
    };
    for (const Compartment& cell : system_.start) note(tables_.at(cell.label), cell.contents);
    const auto note_part = [&](const RulePart& part) {
      note(table_of(part), part.takes);
      note(table_of(part), part.gives);
    };
    for (const auto* rules : {&communications_, &divisions_}) {
      for (const std::uint32_t index : *rules) {
        note_part(system_.cooperative_rules[index].membrane);
        std::ranges::for_each(system_.cooperative_rules[index].others, note_part);
      }
    }
    add_tables(network_, std::move(objects));
    for (const Object object : network_.objects) {
      const auto bit = [&](int daughter) {
        const bool inherits =
            system_.model == Model::tissue_division || copies_in(system_.alphabets.at(daughter), object) > 0;
        return inherits ? 1 << daughter : 0;
      };
      network_.heirs.push_back(bit(0) | bit(1));
    }
  }

  ExchangeSide side_of(std::uint32_t table, const Multiset& takes, const Multiset& gives) {
    const auto terms_of = [&](const Multiset& multiset) {
      return appended_to(network_.terms, [&] { add_terms(network_, table, counted(table, multiset)); });
    };
    return {table, terms_of(takes), terms_of(gives)};
  }

  static bool needs_objects(const ExchangeSide& side) { return side.needs.first != side.needs.end; }

  Span add_exchanges(const std::vector<Draft>& drafts) {
    return appended_to(network_.exchanges, [&] {
      for (const auto& [exchange, rule] : drafts) {
        network_.exchanges.push_back(exchange);
        network_.rules.push_back(rule);
      }
    });
  }

  // The first side of an exchange always needs objects. In a shared component, some second side does too.
  void add_communications() {
    std::vector<Draft> drafts;
    Competition competition(communications_.size(), network_.objects.size());
    for (const std::uint32_t index : communications_) {
      const CooperativeRule& rule = system_.cooperative_rules[index];
      const auto side = [&](const RulePart& part) { return side_of(table_of(part), part.takes, part.gives); };
      Exchange exchange{{side(rule.membrane), side(rule.others.front())}};
      if (!needs_objects(exchange.sides[0])) std::swap(exchange.sides[0], exchange.sides[1]);
      for (const ExchangeSide& own : exchange.sides)
        competition.add_needs(drafts.size(), part_of(network_.terms, own.needs));
      drafts.push_back({exchange, index});
    }
    std::map<std::uint32_t, std::vector<Draft>> components;
    for (std::uint32_t draft = 0; draft < drafts.size(); ++draft)
      components[competition.component_of(draft)].push_back(drafts[draft]);
    std::vector<std::vector<const std::vector<Draft>*>> local(tables_.size());
    for (const auto& [first, members] : components) {
      if (std::ranges::any_of(members, [](const Draft& it) { return needs_objects(it.exchange.sides[1]); })) {
        network_.components.push_back(add_exchanges(members));
      } else {
        local[members.front().exchange.sides[0].table].push_back(&members);
      }
    }
    network_.shared_components = network_.components.size();
    network_.contested = network_.exchanges.size();
    for (std::size_t table = 0; table < local.size(); ++table) {
      network_.tables[table].components = appended_to(network_.components, [&] {
        for (const std::vector<Draft>* members : local[table])
          network_.components.push_back(add_exchanges(*members));
      });
    }
    network_.communications = network_.exchanges.size();
  }

  void add_divisions() {
    std::vector<std::vector<Draft>> by_table(tables_.size());
    for (const std::uint32_t index : divisions_) {
      const CooperativeRule& rule = system_.cooperative_rules[index];
      const std::uint32_t table = table_of(rule.membrane);
      by_table[table].push_back({{{side_of(table, rule.membrane.takes, rule.others[0].gives),
                                   side_of(table, {}, rule.others[1].gives)}},
                                 index});
    }
    for (std::size_t table = 0; table < by_table.size(); ++table)
      network_.tables[table].divisions = add_exchanges(by_table[table]);
  }

  // A side is listed as twice its exchange, and one more if it is the second.
  void list_sides() {
    std::vector<std::vector<std::uint32_t>> by_table(tables_.size());
    for (std::uint32_t index = 0; index < 2 * network_.communications; ++index) {
      const ExchangeSide& side = std::span(network_.exchanges[index / 2].sides)[index % 2];
      if (needs_objects(side)) by_table[side.table].push_back(index);
    }
    for (std::size_t table = 0; table < by_table.size(); ++table)
      network_.tables[table].sides = append(network_.listed, by_table[table]);
  }

  const System& system_;
  const NetworkReports& reports_;
  std::map<Label, std::uint32_t> tables_;
  std::vector<std::uint32_t> communications_;
  std::vector<std::uint32_t> divisions_;
  Network network_;
};

}  // namespace

Network tissue_network(const System& system, const NetworkReports& reports) {
  return TissueNetworkBuilder(system, reports).build();
}

}  // namespace myxo::membranes
