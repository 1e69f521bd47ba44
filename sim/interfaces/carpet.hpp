#pragma once

#include <cstdint>
#include <vector>

namespace myxo {

// A Sevilla carpet, as the P systems literature calls it: a table of how often each rule was used at each
// step. Its size is bounded. Neighbouring rules share a row when there are many, and pairs of columns are
// merged whenever the columns run out.
class Carpet {
 public:
  static constexpr std::size_t most_rows = 96;
  static constexpr std::size_t most_columns = 128;

  struct Entry {
    double uses = 0;
    // The rule that was used most in one step, and how often.
    std::size_t busiest = 0;
    std::uint64_t peak = 0;
  };

  explicit Carpet(std::size_t rules = 0);

  // Steps count from 1, and come in order.
  void add(std::uint64_t step, std::size_t rule, std::uint64_t times);

  std::size_t rules() const { return rules_; }
  std::size_t rules_in_a_row() const { return rules_in_a_row_; }
  std::uint64_t steps_in_a_column() const { return steps_in_a_column_; }
  std::size_t rows() const { return (rules_ + rules_in_a_row_ - 1) / rules_in_a_row_; }
  std::size_t columns() const { return columns_.size(); }
  const Entry& at(std::size_t column, std::size_t row) const { return columns_.at(column).at(row); }
  double most_uses() const { return most_uses_; }

 private:
  void fold();
  void merge(Entry& entry, const Entry& other);

  std::size_t rules_;
  std::size_t rules_in_a_row_;
  std::uint64_t steps_in_a_column_ = 1;
  std::vector<std::vector<Entry>> columns_;
  double most_uses_ = 0;
};

}  // namespace myxo
