// A block is 128 cells of a row, interleaved over four words: cell x is bit x / 4 of word x % 4. The left and
// right neighbours of a word's cells are then the words beside it, and only the first and the last word need
// a shift.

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

// A mask of the first `count` cells. The count is clamped to the range 0 to 128.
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

// The column that a step reads for `column`, which may be one beyond either end of the row. A wrapping row of
// whole blocks reads its other end directly, and any other row reads its padding block.
FUNCTION int column_for_step(Layout layout, int column) {
  return layout.wraps_x && layout.width % block_cells == 0 ? (column + layout.blocks) % layout.blocks
                                                           : column;
}

// Cells off the board read as dead, whatever a step has left in the padding.
FUNCTION Block block_at(GLOBAL const Block* cells, Layout layout, int plane, int column, int row) {
  if (column < 0 || column >= layout.blocks || row < 0 || row >= layout.height) return same_words(0);
  Block block = cells[block_index(layout, plane, column, row)];
  return column == layout.blocks - 1 ? block & cells_on_board(layout, column) : block;
}

// The 32 bits that start at bit `shift` of `low` and continue into `high`.
FUNCTION uint bits_from(uint low, uint high, int shift) {
  return (uint)(((ulong)high << 32 | low) >> shift);
}

// The 128 cells that start at cell `skipped` of `a` and continue into `b`.
FUNCTION Block cells_across(Block a, Block b, int skipped) {
  Block block = make_uint4(bits_from(a.x, b.x, (skipped + 3) >> 2), bits_from(a.y, b.y, (skipped + 2) >> 2),
                           bits_from(a.z, b.z, (skipped + 1) >> 2), bits_from(a.w, b.w, skipped >> 2));
  if (skipped & 1) block = make_uint4(block.y, block.z, block.w, block.x);
  if (skipped & 2) block = make_uint4(block.z, block.w, block.x, block.y);
  return block;
}

// The 128 cells that start at x, which need not be the start of a block.
FUNCTION Block cells_from(GLOBAL const Block* cells, Layout layout, int plane, int x, int row) {
  return cells_across(block_at(cells, layout, plane, x >> 7, row),
                      block_at(cells, layout, plane, (x >> 7) + 1, row), x & 127);
}

// Loops over this work item's share of a BlockRange.
#define FOR_EACH_BLOCK(column_name, row_name, range)                            \
  for (int column_name = range.column + global_x() % range.columns,             \
           row_name = range.top + global_x() / range.columns * range.rows_each, \
           end_row = min(row_name + range.rows_each, range.bottom);             \
       row_name < end_row; ++row_name)
