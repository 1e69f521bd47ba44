#include "base/csv.hpp"

#include <utility>

#include "base/text.hpp"

namespace myxo {

CsvRow& CsvRow::text(std::string_view text) {
  // A spreadsheet may trim a cell before it looks at it, and in some countries it splits at semicolons.
  const bool is_like_formula = trim(text).find_first_of("=+-@") == 0;
  const std::string cell = (is_like_formula ? "'" : "") + std::string(text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return add(cell);
  return add('"' + replace_all(cell, "\"", "\"\"") + '"');
}

CsvRow& CsvRow::add(std::string_view cell) {
  if (!std::exchange(is_empty_, false)) cells_ += ',';
  cells_ += cell;
  return *this;
}

}  // namespace myxo
