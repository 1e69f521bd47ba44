#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>
#include <string_view>

namespace myxo {

// One line of a CSV file. Every table that Myxo writes is made of these.
class CsvRow {
 public:
  // Text that a spreadsheet would take for a formula gets an apostrophe before it.
  CsvRow& text(std::string_view text);

  // With the fewest digits that read back as the same value. What is not finite leaves its cell empty.
  template <class Number>
  CsvRow& number(Number value) {
    return add(std::isfinite(value) ? fmt::format("{}", value) : "");
  }
  CsvRow& number(double value, int digits) { return add(fmt::format("{:.{}g}", value, digits)); }

  // With its line end.
  std::string line() const { return cells_ + "\n"; }
  const std::string& cells() const { return cells_; }

 private:
  CsvRow& add(std::string_view cell);

  std::string cells_;
  bool is_empty_ = true;
};

}  // namespace myxo
