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

  // Writes the fewest digits that read back as the same value. An infinity or a NaN leaves the cell empty.
  template <class Number>
  CsvRow& number(Number value) {
    return add(std::isfinite(value) ? fmt::format("{}", value) : "");
  }
  CsvRow& number(double value, int digits) { return add(fmt::format("{:.{}g}", value, digits)); }

  // `line` ends with a newline, and `cells` does not.
  std::string line() const { return cells_ + "\n"; }
  const std::string& cells() const { return cells_; }

 private:
  CsvRow& add(std::string_view cell);

  std::string cells_;
  bool is_empty_ = true;
};

}  // namespace myxo
