#include "sim/life/formats/formats.hpp"

namespace myxo::life {

void read_life_heading(PatternBuilder& builder) {
  // "#N" means Conway's rule, but Golly lets a "#R" line override it.
  bool is_normal = false;
  builder.read_lines([&](std::string_view line) {
    line = trim(line);
    if (!line.starts_with('#')) return;
    const std::string tag = lower_case(line.substr(0, 2));
    const std::string_view rest = trim(line.substr(tag.size()));
    if (tag == "#r") builder.set_rule(rest);
    if (tag == "#d" || tag == "#c") builder.add_comment(rest);
    if (tag == "#n") builder.set_name(rest);
    is_normal = is_normal || tag == "#n";
  });
  if (is_normal && !builder.rule()) builder.set_rule("B3/S23");
}

namespace {

void read_life_105(PatternBuilder& builder) {
  read_life_heading(builder);
  builder.plot([&] {
    std::int64_t left = 0;
    std::int64_t y = 0;
    builder.read_lines([&](std::string_view line) {
      line = trim(line);
      const bool starts_block = line.starts_with("#P") || line.starts_with("#p");
      if (starts_block && line.size() > 2) std::tie(left, y) = builder.position_from(line.substr(2));
      // An empty line is not a row, as it is in plaintext. An empty row is written as a dot.
      if (line.empty() || line.starts_with('#')) return;
      std::int64_t x = left;
      for (const char& letter : line) {
        if (letter != '.' && letter != '*' && letter != 'O' && letter != 'o') {
          throw builder.error(fmt::format("{} is not a cell in Life 1.05", excerpt({&letter, 1})),
                              "Cells are . and *, and a comment begins with #D.");
        }
        builder.put(x++, y, letter == '.' ? 0 : 1);
      }
      ++y;
    });
  });
}

}  // namespace

const FileFormat life_105_format{.name = "Life 1.05",
                                 .is_signature =
                                     [](std::string_view line) {
                                       return line.starts_with("#life") &&
                                              line.find("1.05") != std::string_view::npos;
                                     },
                                 .read = read_life_105};

}  // namespace myxo::life
