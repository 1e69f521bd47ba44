#pragma once

#include "base/files.hpp"
#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

// Reads any format of formats.hpp, gzipped or not. The contents decide the format, and the name does not.
// A pattern whose cells would take more than `most_bytes` is refused before they are allocated.
Pattern read_pattern(const Path& file, std::uint64_t most_bytes);
// Does the same with the bytes of a file or of the clipboard. An error names `place`, and the line.
Pattern parse_pattern(std::string bytes, const Place& place, std::uint64_t most_bytes);

// The file's extension chooses the format.
void write_pattern(const Pattern& pattern, const Path& file);
// Refuses a file name that `write_pattern` would refuse for a pattern with this rule.
void check_pattern_output(const Path& file, const Rule& rule);
std::string to_rle(const Pattern& pattern);

}  // namespace myxo::life
