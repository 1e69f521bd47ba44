// A block is 128 cells of a row, dealt out among four words: cell x is bit x / 4 of word x % 4. Each word's
// neighbours are then simply the words beside it, and only the first and the last need a shift.

#include "compute/maths.cl"
#include "sim/life/engine/layout.h"

typedef uint4 Block;

FUNCTION Block same_words(uint word) {
  return make_uint4(word, word, word, word);
}

FUNCTION bool is_empty(Block block) {
  return (block.x | block.y | block.z | block.w) == 0;
}

FUNCTION uint count_cells(Block block) {
  return popcount(block.x) + popcount(block.y) + popcount(block.z) + popcount(block.w);
}

// Any count will do: below 0 there are none, and above 128 all.
FUNCTION Block first_cells(int count) {
  int cells = within_int(count, 0, block_cells);
  return make_uint4((1ul << ((cells + 3) >> 2)) - 1, (1ul << ((cells + 2) >> 2)) - 1,
                    (1ul << ((cells + 1) >> 2)) - 1, (1ul << (cells >> 2)) - 1);
}

FUNCTION Block one_cell(int x) {
  uint bit = 1u << (x >> 2);
  return make_uint4(x % 4 == 0 ? bit : 0, x % 4 == 1 ? bit : 0, x % 4 == 2 ? bit : 0, x % 4 == 3 ? bit : 0);
}

FUNCTION Block cells_on_board(Layout layout, int column) {
  return first_cells(column < 0 ? 0 : layout.width - column * block_cells);
}

FUNCTION size_t block_index(Layout layout, int plane, int column, int row) {
  return ((size_t)plane * layout.height + row) * (layout.blocks + 2) + (column + 1);
}

// Where a step finds a column that may be one beyond either end. Whole blocks that wrap need no spare one.
FUNCTION int column_for_step(Layout layout, int column) {
  return layout.wraps_x && layout.width % block_cells == 0 ? (column + layout.blocks) % layout.blocks
                                                           : column;
}

// Off the board there are no cells, whatever a step has left in the spare bits.
FUNCTION Block block_at(GLOBAL const Block* cells, Layout layout, int plane, int column, int row) {
  if (column < 0 || column >= layout.blocks || row < 0 || row >= layout.height) return same_words(0);
  Block block = cells[block_index(layout, plane, column, row)];
  return column == layout.blocks - 1 ? block & cells_on_board(layout, column) : block;
}

// The 32 bits from bit `shift` of `low`, which runs on into `high`.
FUNCTION uint bits_from(uint low, uint high, int shift) {
  return (uint)(((ulong)high << 32 | low) >> shift);
}

// The 128 cells that follow the first `skipped` of `a`, which runs on into `b`.
FUNCTION Block cells_across(Block a, Block b, int skipped) {
  Block block = make_uint4(bits_from(a.x, b.x, (skipped + 3) >> 2), bits_from(a.y, b.y, (skipped + 2) >> 2),
                           bits_from(a.z, b.z, (skipped + 1) >> 2), bits_from(a.w, b.w, skipped >> 2));
  if (skipped & 1) block = make_uint4(block.y, block.z, block.w, block.x);
  if (skipped & 2) block = make_uint4(block.z, block.w, block.x, block.y);
  return block;
}

// The 128 cells from any x.
FUNCTION Block cells_from(GLOBAL const Block* cells, Layout layout, int plane, int x, int row) {
  return cells_across(block_at(cells, layout, plane, x >> 7, row),
                      block_at(cells, layout, plane, (x >> 7) + 1, row), x & 127);
}

// Runs over this work item's share of a patch.
#define FOR_EACH_BLOCK(column_name, row_name, patch)                            \
  for (int column_name = patch.column + global_x() % patch.columns,             \
           row_name = patch.top + global_x() / patch.columns * patch.rows_each, \
           end_row = min(row_name + patch.rows_each, patch.bottom);             \
       row_name < end_row; ++row_name)
