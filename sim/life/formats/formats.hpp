// The readers and writers behind pattern.hpp.
#pragma once

#include "sim/life/formats/pattern_builder.hpp"
#include "sim/life/formats/text_writer.hpp"

namespace myxo::life {

// Tells the format from the first lines and reads it, or says what the text is instead.
void read_any_format(Draft& draft);

// Whether a trimmed line begins as "x = 3, y = 3, rule = B3/S23" does, or with a later part of that.
bool is_rle_header(std::string_view line);
// Whether a trimmed line holds only what plaintext's rows may.
bool is_plaintext_row(std::string_view line);

// Lines before `first_line` are comments, whatever they begin with.
void read_rle(Draft& draft, int first_line);
void read_plaintext(Draft& draft);
void read_life_105(Draft& draft);
void read_life_106(Draft& draft);
void read_macrocell(Draft& draft);
// The lines of Life 1.05 and 1.06 that give the rule and the description.
void read_life_heading(Draft& draft);

void write_rle(const Pattern& pattern, Printer& printer);
void write_plaintext(const Pattern& pattern, Printer& printer);
void write_life_106(const Pattern& pattern, Printer& printer);

}  // namespace myxo::life
