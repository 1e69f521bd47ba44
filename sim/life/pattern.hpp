#pragma once

#include "base/files.hpp"
#include "sim/life/box.hpp"
#include "sim/life/cells.hpp"
#include "sim/life/rule.hpp"

namespace myxo::life {

// What a pattern file holds.
struct Pattern {
  std::optional<Rule> rule;  // With its bounds. Nothing if the file names no rule.
  std::uint64_t generation = 0;
  Cells cells;
  // Where Golly would put `cells`. A reader makes it the least box round the cells that are not dead.
  Box box;
  int highest_state = 0;

  Place place;
  std::string name;     // As the file gives it, or empty.
  std::string comment;  // The first few lines of it.
};

// Reads RLE, plaintext, Life 1.05, Life 1.06 or macrocell, gzipped or not, whatever the file is called.
// A pattern whose cells would take more than `most_bytes` is refused before they are allocated.
Pattern read_pattern(const Path& file, std::uint64_t most_bytes);
// The same for a file's bytes or the clipboard's. Errors are blamed on `place`, with a line added.
Pattern parse_pattern(std::string bytes, const Place& place, std::uint64_t most_bytes);

// The extension chooses the format. This refuses a format that `write_pattern` would for such a rule.
void check_pattern_output(const Path& file, const Rule& rule);
void write_pattern(const Pattern& pattern, const Path& file);
std::string to_rle(const Pattern& pattern);

}  // namespace myxo::life
