#pragma once

#include "sim/membranes/engine/rule_index.hpp"
#include "sim/membranes/engine/store.hpp"

namespace myxo::membranes {

// The rules that a step will use.
struct Selection {
  std::vector<Firing> fired;
  // For each column and charge, how many objects are left to evolve or to stay.
  std::vector<std::uint64_t> left;
  bool has_choices = false;      // Whether any rule is more than an evolution.
  Object sent_away = no_object;  // By the skin.
};

// The first half of a step, which changes nothing. See select.cl.
class Selector {
 public:
  Selector(Workshop& workshop, const Rulebook& rules) : workshop_(workshop), rules_(rules) {}

  Selection select(const Tree& tree, const Store& store);
  // Removes the objects that rules other than evolutions have taken.
  void spend(const Tree& tree, Store& store);

  // For each position, a place in `options()`, and that option's kind or 0.
  const Buffer& choices() const { return choices_; }
  const Buffer& deeds() const { return deeds_; }
  const Buffer& options() const { return options_; }

 private:
  void write_menus(const Store& store);
  void add_send_ins(const Store& store, Label label, std::span<std::vector<std::uint32_t>> menus);
  void choose(const Tree& tree, const Store& store);
  bool is_short_after_choosing(const Tree& tree, const Store& store, std::uint32_t depth);
  void ask(const Tree& tree, std::uint32_t depth, std::uint32_t bit);
  void count_choices(const Tree& tree, const Store& store, Selection& selection);

  template <class... Values>
  void launch_stocks(const std::string& name, const Values&... values) {
    workshop_.launch(name, stock_count_, static_cast<std::uint32_t>(stock_count_),
                     static_cast<std::uint32_t>(shop_list_.size()), shops_, values...);
  }

  Workshop& workshop_;
  const Rulebook& rules_;
  std::vector<std::uint32_t> offered_;  // The rule behind each option.
  std::vector<Shop> shop_list_;
  std::vector<std::uint32_t> shop_columns_;
  std::vector<std::uint32_t> stock_start_list_;
  std::uint64_t stock_count_ = 0;
  Buffer menus_, options_, shops_, stock_starts_, stocks_;
  Buffer choices_, wishes_, deeds_, counts_, is_short_;
};

}  // namespace myxo::membranes
