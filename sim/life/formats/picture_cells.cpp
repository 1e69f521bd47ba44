#include "sim/life/formats/picture_cells.hpp"

#include "sim/parameters/picture_parameters.hpp"

namespace myxo::life {

std::optional<Pattern> pattern_from_pictures(const Parameters& parameters, const Box& home) {
  const std::vector<PlacedPicture> pictures = pictures_for(parameters, "cells");
  if (pictures.empty()) return std::nullopt;
  const Coverage coverage = coverage_of(pictures, parameters.get<Size>("world.size"));
  const CellBox& box = coverage.box;
  Pattern pattern{.cells = Cells(box.size, 2),
                  .box = {home.left + box.left, home.top + box.top, box.size.width, box.size.height}};
  coverage.for_each_cell([&](int x, int y, int value) {
    if (value < Coverage::half) return;
    pattern.cells.set(x - box.left, y - box.top, 1);
    pattern.highest_state = 1;
  });
  if (pattern.highest_state == 0)
    throw Error::input({}, "the words or picture cover no cell", "Make them larger, or the world.");
  return pattern;
}

}  // namespace myxo::life
