#pragma once

#include "sim/simulation.hpp"

namespace myxo {

// The measures at some steps of one run, in order. When it is full, it thins itself out evenly.
class History {
 public:
  static constexpr std::size_t capacity = 4096;

  // In place of whatever it held for this step and later. Other measures than before start it afresh.
  void add(std::uint64_t step, const std::vector<Measure>& measures);
  void forget_from(std::uint64_t step);

  bool empty() const { return steps_.empty(); }
  const std::vector<std::string>& names() const { return names_; }
  const std::vector<std::uint64_t>& steps() const { return steps_; }
  // Takes a place in `names()`.
  const std::vector<double>& values(std::size_t measure) const { return values_[measure]; }

  // With the columns of `myxo run --csv`.
  std::string table() const;

 private:
  void keep(std::size_t count);
  void thin_out();

  std::vector<std::string> names_;
  std::vector<std::uint64_t> steps_;
  std::vector<std::vector<double>> values_;
  std::uint64_t stride_ = 1;  // Of each stretch of so many steps, it keeps the first sample.
};

}  // namespace myxo
