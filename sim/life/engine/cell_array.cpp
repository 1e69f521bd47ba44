#include "sim/life/engine/cell_array.hpp"

namespace myxo::life {
namespace {

std::vector<std::size_t> array_shape(std::size_t width, std::size_t height) {
  return {height, width};
}

}  // namespace

Array read_cell_array(const Universe& universe, const Box& box) {
  Array array = allocate_array(cell_array_name, ElementType::uint8, array_shape(box.width, box.height));
  universe.read(box).for_each_run([&](const Cells::Run& run) {
    std::fill_n(array.values.begin() + (run.y * box.width) + run.x, run.count, run.state);
  });
  return array;
}

Cells cells_from_array(const Array& array, Size size, const Rule& rule) {
  check_array(cell_array_name, array, ElementType::uint8, array_shape(size.width, size.height));
  Cells cells(size, rule.states);
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    const auto state = static_cast<int>(array.values[i]);
    if (state >= rule.states) {
      throw Error::input({}, fmt::format("value {} of {} is {}, and the rule {} has only {} states", i,
                                         cell_array_name, state, rule.name, rule.states));
    }
    if (state != 0) cells.set(static_cast<int>(i % size.width), static_cast<int>(i / size.width), state);
  }
  return cells;
}

}  // namespace myxo::life
