#pragma once

#include "sim/membranes/engine/rule_index.hpp"
#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {

// The rules that a step will use.
struct Selection {
  std::vector<Firing> fired;
  // For each column and charge, how many objects are left to evolve or to stay.
  std::vector<std::uint64_t> left;
  bool has_choices = false;                // Whether any rule other than an evolution is used.
  Object sent_to_environment = no_object;  // What the skin sends to the environment.

  bool uses(const System& system, Rule::Kind kind) const;
};

// Selects the rules of a step, without changing the configuration. See select.cl.
class Selector {
 public:
  Selector(Context& context, const RuleIndex& rules) : context_(context), rules_(rules) {}

  Selection select(const Tree& tree, const Store& store);
  // Removes the objects that rules other than evolutions have taken.
  void consume(const Tree& tree, Store& store);

  // For each position, these hold the index of the chosen candidate, and its kind or 0.
  const Buffer& choices() const { return choices_; }
  const Buffer& kinds() const { return kinds_; }
  const Buffer& candidates() const { return candidates_; }

 private:
  void list_candidates(const Store& store);
  void add_send_ins(const Store& store, Label label, std::span<std::vector<std::uint32_t>> lists);
  void choose(const Tree& tree, const Store& store);
  bool is_short_after_choosing(const Tree& tree, const Store& store, std::uint32_t depth);
  void count_requests(const Tree& tree, std::uint32_t depth, std::uint32_t bit);
  void count_choices(const Tree& tree, const Store& store, Selection& selection);

  template <class... Values>
  void launch_supplies(const std::string& name, const Values&... values) {
    context_.launch(name, supply_count_, static_cast<std::uint32_t>(supply_count_),
                    static_cast<std::uint32_t>(supply_column_list_.size()), supply_columns_, values...);
  }

  Context& context_;
  const RuleIndex& rules_;
  std::vector<std::uint32_t> candidate_rules_;  // The rule of each candidate.
  std::vector<SupplyColumn> supply_column_list_;
  std::vector<std::uint32_t> supply_column_indices_;
  std::vector<std::uint32_t> supply_start_list_;
  std::uint64_t supply_count_ = 0;
  Buffer candidate_starts_, candidates_, supply_columns_, supply_starts_, supplies_;
  Buffer choices_, requests_, kinds_, counts_, is_short_;
};

}  // namespace myxo::membranes
