#include "sim/interfaces/carpet.hpp"

#include <algorithm>

namespace myxo {

Carpet::Carpet(std::size_t rules)
    : rules_(rules), rules_in_a_row_(std::max<std::size_t>(1, (rules + most_rows - 1) / most_rows)) {}

void Carpet::add(std::uint64_t step, std::size_t rule, std::uint64_t times) {
  while ((step - 1) / steps_in_a_column_ >= most_columns) fold();
  const std::size_t column = (step - 1) / steps_in_a_column_;
  if (column >= columns()) columns_.resize(column + 1, std::vector<Entry>(rows()));
  merge(columns_[column].at(rule / rules_in_a_row_), {static_cast<double>(times), rule, times});
}

void Carpet::fold() {
  std::vector<std::vector<Entry>> folded((columns() + 1) / 2, std::vector<Entry>(rows()));
  for (std::size_t column = 0; column < columns(); ++column) {
    for (std::size_t row = 0; row < rows(); ++row) merge(folded[column / 2][row], at(column, row));
  }
  columns_ = std::move(folded);
  steps_in_a_column_ *= 2;
}

void Carpet::merge(Entry& entry, const Entry& other) {
  const double uses = entry.uses + other.uses;
  if (other.peak > entry.peak) entry = other;
  entry.uses = uses;
  most_uses_ = std::max(most_uses_, uses);
}

}  // namespace myxo
