// The network of a transition, probabilistic or stochastic system.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sim/membranes/cooperative/network_builder.hpp"
#include "sim/membranes/cooperative/rule_blocks.hpp"

namespace myxo::membranes {
namespace {

constexpr std::size_t most_slots = 50'000'000;
// The kernel counts the ways to choose this many molecules, one factor at a time.
constexpr std::uint64_t most_molecules = 64;

class TreeNetworkBuilder {
 public:
  TreeNetworkBuilder(const System& system, const NetworkReports& reports)
      : system_(system), reports_(reports), instances_(instantiate_rules(system, reports)) {}

  Network build() && {
    lay_out_tables();
    const std::vector<BlockMembers> blocks = group_into_blocks(system_, instances_.all, reports_);
    rank_priorities();
    for (const BlockMembers& members : blocks) add_block(members);
    if (system_.model == Model::stochastic) {
      list_readers();
    } else {
      sort_into_components();
    }
    if (system_.model == Model::probabilistic) weigh_needs();
    return std::move(network_);
  }

 private:
  const CooperativeRule& rule_of(const RuleInstance& instance) const {
    return system_.cooperative_rules[instance.rule];
  }

  void lay_out_tables() {
    const std::uint32_t count = system_.start.size();
    std::vector<std::vector<Object>> objects(count + 1);
    const auto note = [&](std::uint32_t membrane, const Multiset& multiset) {
      for (const Item& item : multiset) objects[membrane].push_back(item.object);
    };
    for (const RuleInstance& instance : instances_.all) {
      for (const auto& [membrane, part] : instance.parts) {
        note(membrane, part->takes);
        note(membrane, part->gives);
      }
    }
    std::size_t slots = 0;
    for (std::uint32_t membrane = count; membrane-- > 0;) {
      note(membrane, system_.start[membrane].contents);
      std::vector<Object>& own = objects[membrane];
      std::ranges::sort(own);
      own.erase(std::ranges::unique(own).begin(), own.end());
      slots += own.size();
      if (slots > most_slots)
        reports_.refuse(std::nullopt,
                        fmt::format("the membranes are past the limit of {} counts", most_slots), {});
      if (!instances_.can_dissolve[membrane]) continue;
      network_.can_dissolve = true;
      std::ranges::copy(own, std::back_inserter(objects[system_.start[membrane].parent]));
    }
    add_tables(network_, std::move(objects));
    for (std::uint32_t membrane = 0; membrane < count; ++membrane) {
      network_.start_tables.push_back(membrane);
      network_.addresses.push_back({system_.start[membrane].label, system_.environments[membrane]});
    }
  }

  void rank_priorities() {
    for (const CooperativeRule& rule : system_.cooperative_rules) {
      if (rule.priority) ranks_[*rule.priority] = 0;
    }
    unsigned next = 0;
    for (auto& entry : ranks_) entry.second = next++;
  }

  Span add_objects(const RuleInstance& instance, Multiset RulePart::* side) {
    return appended_to(network_.terms, [&] {
      for (const auto& [membrane, part] : instance.parts) add_terms(network_, membrane, part->*side);
    });
  }

  void add_alternatives(const BlockMembers& members) {
    // Sums from the end lose nothing to cancellation.
    std::vector<double> rests(members.size() + 1);
    for (std::size_t i = members.size(); i-- > 0;) rests[i] = rests[i + 1] + rule_of(*members[i]).constant;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const double chance = rule_of(*members[i]).constant / rests[i];
      network_.alternatives.push_back({chance < 1 ? static_cast<std::uint64_t>(chance * 0x1p64) : UINT64_MAX,
                                       add_objects(*members[i], &RulePart::gives)});
      network_.rules.push_back(members[i]->rule);
    }
  }

  void add_block(const BlockMembers& members) {
    const RuleInstance& first = *members.front();
    const CooperativeRule& rule = rule_of(first);
    const RuleBlock block{
        .needs = add_objects(first, &RulePart::takes),
        .alternatives = appended_to(network_.alternatives, [&] { add_alternatives(members); }),
        .guards = append(network_.bits, bits_of_all(members, &RuleInstance::guards)),
        .changes = append(network_.bits, bits_of_all(members, &RuleInstance::changes)),
        .priority = rule.priority ? ranks_.at(*rule.priority) : unsigned{no_priority},
        .rate = static_cast<float>(rule.constant)};
    for (const SlotCount& need : part_of(network_.terms, block.needs)) {
      if (system_.model == Model::stochastic && need.count > most_molecules)
        reports_.refuse(first.rule,
                        fmt::format("a reaction may take at most {} copies of one object", most_molecules),
                        {});
    }
    network_.blocks.push_back(block);
  }

  // The blocks that compete come first, by component and then by priority.
  void sort_into_components() {
    std::vector<RuleBlock>& blocks = network_.blocks;
    Competition competition(blocks.size(), network_.objects.size());
    for (std::uint32_t block = 0; block < blocks.size(); ++block)
      competition.add_needs(block, part_of(network_.terms, blocks[block].needs));
    std::vector<std::vector<RuleBlock>> components(blocks.size());
    for (std::uint32_t block = 0; block < blocks.size(); ++block)
      components[competition.component_of(block)].push_back(blocks[block]);
    blocks.clear();
    for (std::vector<RuleBlock>& component : components) {
      if (component.size() < 2) continue;
      std::ranges::stable_sort(component, {}, &RuleBlock::priority);
      network_.components.push_back(append(blocks, component));
    }
    network_.contested = blocks.size();
    for (const std::vector<RuleBlock>& component : components) {
      if (component.size() == 1) blocks.push_back(component.front());
    }
  }

  // A need of k copies weighs scale / k. That is exact if the scale is a common multiple of the slot's needs.
  void weigh_needs() {
    constexpr double room = 0x1p31;
    std::vector<double> sums(network_.objects.size());
    std::vector<std::uint64_t> multiples(network_.objects.size(), 1);
    for (const RuleBlock& block : network_.blocks) {
      for (const SlotCount& need : part_of(network_.terms, block.needs)) {
        sums[need.slot] += 1 / static_cast<double>(need.count);
        std::uint64_t& multiple = multiples[need.slot];
        multiple =
            multiple > UINT32_MAX || need.count > UINT32_MAX ? UINT64_MAX : std::lcm(multiple, need.count);
      }
    }
    for (const RuleBlock& block : network_.blocks) {
      for (std::uint32_t term = block.needs.first; term < block.needs.end; ++term) {
        SlotCount& need = network_.terms[term];
        const double scale = std::min(static_cast<double>(multiples[need.slot]), room / sums[need.slot]);
        need.weight = static_cast<unsigned>(std::max(scale / static_cast<double>(need.count), 1.0));
      }
    }
  }

  void list_readers() {
    std::vector<std::vector<std::uint32_t>> readers(network_.objects.size());
    for (std::uint32_t block = 0; block < network_.blocks.size(); ++block) {
      for (const SlotCount& need : part_of(network_.terms, network_.blocks[block].needs))
        readers[need.slot].push_back(block);
    }
    for (const std::vector<std::uint32_t>& own : readers)
      network_.readers.push_back(append(network_.listed, own));
  }

  const System& system_;
  const NetworkReports& reports_;
  RuleInstances instances_;
  std::map<std::int64_t, unsigned> ranks_;
  Network network_;
};

}  // namespace

Network tree_network(const System& system, const NetworkReports& reports) {
  return TreeNetworkBuilder(system, reports).build();
}

}  // namespace myxo::membranes
