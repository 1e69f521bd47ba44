#include "sim/life/formats/formats.hpp"

namespace myxo::life {

void read_life_heading(Draft& draft) {
  // A file that says "#N" and then gives another rule runs under that one in Golly.
  bool is_normal = false;
  draft.read_lines([&](std::string_view line) {
    line = trim(line);
    if (!line.starts_with('#')) return;
    const std::string tag = lower_case(line.substr(0, 2));
    const std::string_view rest = trim(line.substr(tag.size()));
    if (tag == "#r") draft.take_rule(rest);
    if (tag == "#d" || tag == "#c") draft.take_comment(rest);
    if (tag == "#n") draft.take_name(rest);
    is_normal = is_normal || tag == "#n";
  });
  if (is_normal && !draft.rule()) draft.take_rule("B3/S23");
}

void read_life_105(Draft& draft) {
  read_life_heading(draft);
  draft.plot([&] {
    std::int64_t left = 0;
    std::int64_t y = 0;
    draft.read_lines([&](std::string_view line) {
      line = trim(line);
      const bool starts_block = line.starts_with("#P") || line.starts_with("#p");
      if (starts_block && line.size() > 2) std::tie(left, y) = draft.position_from(line.substr(2));
      // Unlike plaintext's, an empty row here is written as a dot.
      if (line.empty() || line.starts_with('#')) return;
      std::int64_t x = left;
      for (const char& letter : line) {
        if (letter != '.' && letter != '*' && letter != 'O' && letter != 'o') {
          throw draft.mistake(fmt::format("{} is not a cell in Life 1.05", excerpt({&letter, 1})),
                              "Cells are . and *, and a comment begins with #D.");
        }
        draft.put(x++, y, letter == '.' ? 0 : 1);
      }
      ++y;
    });
  });
}

}  // namespace myxo::life
