// The kernels that copy cells to and from a board, and that draw on it. The host's Cells are in natural
// order, with cell x at bit x % 32 of word x / 32, so they are converted to and from blocks.

#include "compute/tally.cl"
#include "sim/capsule.cl"
#include "sim/life/engine/block.cl"

// Packs bits 0, 4, 8 and so on of a word into a byte. `spread_fourths` is the inverse.
FUNCTION uint gather_fourths(uint word) {
  word &= 0x11111111u;
  word = (word | word >> 3) & 0x03030303u;
  word = (word | word >> 6) & 0x000F000Fu;
  return (word | word >> 12) & 0xFFu;
}

FUNCTION uint spread_fourths(uint word) {
  word &= 0xFFu;
  word = (word | word << 12) & 0x000F000Fu;
  word = (word | word << 6) & 0x03030303u;
  return (word | word << 3) & 0x11111111u;
}

// Returns 32 of the block's cells, from cell 32 * quarter, in natural order.
FUNCTION uint natural_word(Block block, int quarter) {
  int shift = 8 * quarter;
  return spread_fourths(block.x >> shift) | spread_fourths(block.y >> shift) << 1 |
         spread_fourths(block.z >> shift) << 2 | spread_fourths(block.w >> shift) << 3;
}

// Makes a block of the 128 cells that start at x, in a row of `length` words in natural order.
FUNCTION Block block_from_natural(GLOBAL const uint* row, int length, int x) {
  Block block = same_words(0);
  for (int quarter = 0; quarter < 4; ++quarter) {
    int at = (x >> 5) + quarter;
    uint word = bits_from(at >= 0 && at < length ? row[at] : 0, at >= -1 && at + 1 < length ? row[at + 1] : 0,
                          x & 31);
    int shift = 8 * quarter;
    block = block | make_uint4(gather_fourths(word) << shift, gather_fourths(word >> 1) << shift,
                               gather_fourths(word >> 2) << shift, gather_fourths(word >> 3) << shift);
  }
  return block;
}

// Copies the host's cells to the board, with their corner at (left, top). Their dead cells replace the
// board's only in the first `cleared_width` columns.
KERNEL void add_cells(GLOBAL Block* cells, Layout layout, BlockRange range, GLOBAL const uint* words,
                      int length, int height, int planes, int left, int top, int cleared_width) {
  FOR_EACH_BLOCK(column, row, range) {
    Block added[9];
    int start = left - column * block_cells;
    Block covered = first_cells(start + cleared_width) & ~first_cells(start);
    for (int plane = 0; plane < layout.planes; ++plane) {
      GLOBAL const uint* source = words + ((size_t)min(plane, planes - 1) * height + (row - top)) * length;
      added[plane] = block_from_natural(source, plane < planes ? length : 0, column * block_cells - left) &
                     cells_on_board(layout, column);
      covered = covered | added[plane];
    }
    for (int plane = 0; plane < layout.planes; ++plane) {
      size_t index = block_index(layout, plane, column, row);
      cells[index] = (cells[index] & ~covered) | added[plane];
    }
  }
}

// Copies the box at (left, top) to the host's cells. `range` counts blocks from that corner.
KERNEL void read_cells(GLOBAL const Block* cells, Layout layout, BlockRange range, GLOBAL uint* words,
                       int width, int left, int top) {
  int length = (width + 31) / 32;
  FOR_EACH_BLOCK(column, row, range) {
    for (int plane = 0; plane < layout.planes; ++plane) {
      Block block = cells_from(cells, layout, plane, left + column * block_cells, top + row) &
                    first_cells(width - column * block_cells);
      for (int quarter = 0; quarter < 4 && 4 * column + quarter < length; ++quarter)
        words[((size_t)plane * range.bottom + row) * length + 4 * column + quarter] =
            natural_word(block, quarter);
    }
  }
}

// The corner of `source` is at (left, top) of the board.
KERNEL void copy_cells(GLOBAL Block* cells, Layout layout, BlockRange range, GLOBAL const Block* source,
                       Layout source_layout, int planes, int left, int top) {
  FOR_EACH_BLOCK(column, row, range) {
    for (int plane = 0; plane < planes; ++plane) {
      cells[block_index(layout, plane, column, row)] =
          cells_from(source, source_layout, plane, column * block_cells - left, row - top) &
          cells_on_board(layout, column);
    }
  }
}

FUNCTION Block soup_shape(Soup soup, int column, int row) {
  Block shape = first_cells(soup.width - column * block_cells);
  if (soup.shape == soup_everywhere) return shape;
  // Lengths are in half cells, so that the centre has whole coordinates.
  long y = 2l * row + 1 - soup.height, outer = 2l * soup.radius;
  long inner = soup.shape == soup_ring ? outer * 3 / 4 : 0;
  Block inside = same_words(0);
  for (int cell = 0; cell < block_cells && y * y <= outer * outer; ++cell) {
    long x = 2l * (column * block_cells + cell) + 1 - soup.width;
    if (x * x + y * y <= outer * outer && x * x + y * y >= inner * inner) inside = inside | one_cell(cell);
  }
  return shape & inside;
}

// A cell is alive if its random number is below the chance. All 128 numbers are compared at once, one binary
// digit at a time from the lowest. So a denser soup of the same seed contains every cell of a thinner one.
FUNCTION Block soup_block(Soup soup, int column, int row) {
  if (column < 0) return same_words(0);
  Block alive = same_words(0);
  for (int digit = 0; digit < soup_digits; ++digit) {
    if ((soup.chance & ((2u << digit) - 1)) == 0) continue;
    Block random =
        philox(make_uint4(column, row, digit, 0), make_uint2((uint)soup.seed, (uint)(soup.seed >> 32)));
    alive = (soup.chance >> digit & 1) != 0 ? alive | random : alive & random;
  }
  return (soup.chance >> soup_digits != 0 ? same_words(~0u) : alive) & soup_shape(soup, column, row);
}

// The soup's corner is at (left, top) of the board.
KERNEL void fill_soup(GLOBAL Block* cells, Layout layout, BlockRange range, Soup soup, int left, int top) {
  FOR_EACH_BLOCK(column, row, range) {
    int x = column * block_cells - left;
    Block block = soup_block(soup, x >> 7, row - top);
    if ((x & 127) != 0) block = cells_across(block, soup_block(soup, (x >> 7) + 1, row - top), x & 127);
    cells[block_index(layout, 0, column, row)] = block;
  }
}

// The stroke's coordinates are relative to the board's cell (left, top), and `salt` depends on where that
// cell is in the world. Each cell under the stroke comes alive with a `chance` out of 2^soup_digits. A chance
// of 0 erases.
KERNEL void brush_cells(GLOBAL Block* cells, Layout layout, BlockRange range, Capsule stroke, int left,
                        int top, uint chance, ulong salt) {
  FOR_EACH_BLOCK(column, row, range) {
    int x = column * block_cells - left, y = row - top;
    if ((depth_in(stroke, x + 64.0f, y + 0.5f) - 1) * stroke.radius > 65) continue;
    Block under = same_words(0);
    for (int cell = 0; cell < block_cells; ++cell) {
      if (depth_in(stroke, x + cell + 0.5f, y + 0.5f) > 1) continue;
      ulong random = scramble(salt + ((ulong)(uint)y << 32 | (uint)(x + cell))) >> (64 - soup_digits);
      if (chance == 0 || random < chance) under = under | one_cell(cell);
    }
    under = under & cells_on_board(layout, column);
    for (int plane = 0; plane < layout.planes; ++plane) {
      size_t index = block_index(layout, plane, column, row);
      cells[index] = plane == 0 && chance > 0 ? cells[index] | under : cells[index] & ~under;
    }
  }
}
