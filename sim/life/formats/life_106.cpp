#include "sim/life/formats/formats.hpp"

namespace myxo::life {

void read_life_106(Draft& draft) {
  read_life_heading(draft);
  draft.plot([&] {
    draft.read_lines([&](std::string_view line) {
      line = trim(line);
      if (line.empty() || line.starts_with('#')) return;
      const auto [x, y] = draft.position_from(line);
      draft.put(x, y, 1);
    });
  });
}

void write_life_106(const Pattern& pattern, Printer& printer) {
  printer.print("#Life 1.06\n");
  // Golly reads this line of 1.05's here too. Stricter programs do not, so Life itself goes without.
  if (pattern.rule && pattern.rule->text() != "B3/S23")
    printer.print(fmt::format("#R {}\n", pattern.rule->text()));
  pattern.cells.for_each_run([&](const Cells::Run& run) {
    for (int x = run.x; x < run.x + run.count; ++x)
      printer.print(fmt::format("{} {}\n", pattern.box.left + x, pattern.box.top + run.y));
  });
}

}  // namespace myxo::life
