// Takes one generation a launch, on any device. step_pipeline.cl is its faster twin.

#include "sim/life/engine/states.cl"

// For a row that wraps in the middle of a block, this copies the cells from each end into the padding beyond
// the other.
KERNEL void join_ends(GLOBAL Block* cells, Layout layout) {
  int row = global_x();
  if (row >= layout.height) return;
  for (int plane = 0; plane < PLANES; ++plane) {
    for (int end = 0; end < 3; ++end) {
      int column = end == 0 ? -1 : layout.blocks - 2 + end;
      // A narrow row fits into a block many times.
      int x = (column * block_cells % layout.width + layout.width) % layout.width;
      Block block = same_words(0);
      for (; x > -block_cells; x -= layout.width) block = block | cells_from(cells, layout, plane, x, row);
      cells[block_index(layout, plane, column, row)] = block;
    }
  }
}

FUNCTION Row row_at(GLOBAL const Block* row, int west, int column, int east) {
  return row_of(((GLOBAL const uint*)(row + west))[3], row[column], ((GLOBAL const uint*)(row + east))[0]);
}

// Reads a row that may be one beyond the top or the bottom edge.
FUNCTION Row row_near(GLOBAL const Block* cells, Layout layout, int west, int column, int east, int row) {
  if (row < 0 || row >= layout.height) {
    if (!layout.wraps_y) return row_of(0, same_words(0), 0);
    row = row < 0 ? layout.height - 1 : 0;
  }
  return row_at(cells + block_index(layout, 0, 0, row), west, column, east);
}

// A work item walks down its column, so that it reads and adds up each row only once.
KERNEL void step_cells(GLOBAL const Block* RESTRICT now, GLOBAL Block* RESTRICT next, Layout layout, int rows,
                       int is_odd) {
  int column = global_x() % layout.blocks, top = global_x() / layout.blocks * rows;
  if (top >= layout.height) return;
  int west = column_for_step(layout, column - 1), east = column_for_step(layout, column + 1);
  Block on_board = cells_on_board(layout, column);
  Row above = row_near(now, layout, west, column, east, top - 1);
  Row middle = row_near(now, layout, west, column, east, top);
  for (int row = top; row < min(top + rows, layout.height); ++row) {
    Row below = row_near(now, layout, west, column, east, row + 1);
    States states = next_states(states_at(now, layout, column, row), above, middle, below, is_odd != 0);
    states.planes[0] = states.planes[0] & on_board;
    store_states(next, layout, column, row, states);
    above = middle;
    middle = below;
  }
}
