// Everything that is done to a board but stepping and painting it.

#include "compute/tally.cl"
#include "sim/capsule.cl"
#include "sim/life/engine/block.cl"

// Bits 0, 4, 8 and so on of a word, side by side in a byte.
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

// Cells 32 * quarter onwards, in their natural order.
FUNCTION uint natural_word(Block block, int quarter) {
  int shift = 8 * quarter;
  return spread_fourths(block.x >> shift) | spread_fourths(block.y >> shift) << 1 |
         spread_fourths(block.z >> shift) << 2 | spread_fourths(block.w >> shift) << 3;
}

// The 128 cells from any x of a row of `length` words in natural order.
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

// Lays the words of a Cells on the board, with their corner at (left, top).
KERNEL void add_cells(GLOBAL Block* cells, Layout layout, Patch patch, GLOBAL const uint* words, int length,
                      int height, int planes, int left, int top) {
  FOR_EACH_BLOCK(column, row, patch) {
    Block added[9];
    Block covered = same_words(0);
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

// Fills the words of a Cells from the box at (left, top). The patch is of that box.
KERNEL void read_cells(GLOBAL const Block* cells, Layout layout, Patch patch, GLOBAL uint* words, int width,
                       int left, int top) {
  int length = (width + 31) / 32;
  FOR_EACH_BLOCK(column, row, patch) {
    for (int plane = 0; plane < layout.planes; ++plane) {
      Block block = cells_from(cells, layout, plane, left + column * block_cells, top + row) &
                    first_cells(width - column * block_cells);
      for (int quarter = 0; quarter < 4 && 4 * column + quarter < length; ++quarter)
        words[((size_t)plane * patch.bottom + row) * length + 4 * column + quarter] =
            natural_word(block, quarter);
    }
  }
}

// The corner of `source` is at (left, top) of the board.
KERNEL void copy_cells(GLOBAL Block* cells, Layout layout, Patch patch, GLOBAL const Block* source,
                       Layout source_layout, int planes, int left, int top) {
  FOR_EACH_BLOCK(column, row, patch) {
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
  // In half cells, so that the middle is a whole number.
  long y = 2l * row + 1 - soup.height, outer = 2l * soup.radius;
  long inner = soup.shape == soup_ring ? outer * 3 / 4 : 0;
  Block inside = same_words(0);
  for (int cell = 0; cell < block_cells && y * y <= outer * outer; ++cell) {
    long x = 2l * (column * block_cells + cell) + 1 - soup.width;
    if (x * x + y * y <= outer * outer && x * x + y * y >= inner * inner) inside = inside | one_cell(cell);
  }
  return shape & inside;
}

// Compares a random number for each cell with the chance, a binary digit at a time from the last. So a
// denser soup of the same seed holds every cell of a thinner one.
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
KERNEL void sow_soup(GLOBAL Block* cells, Layout layout, Patch patch, Soup soup, int left, int top) {
  FOR_EACH_BLOCK(column, row, patch) {
    int x = column * block_cells - left;
    Block block = soup_block(soup, x >> 7, row - top);
    if ((x & 127) != 0) block = cells_across(block, soup_block(soup, (x >> 7) + 1, row - top), x & 127);
    cells[block_index(layout, 0, column, row)] = block;
  }
}

// The stroke is measured from the cell (left, top), whose place in the world `salt` is made from.
// A cell under it comes alive by a `chance` out of 2^soup_digits, or dies if that is 0.
KERNEL void brush_cells(GLOBAL Block* cells, Layout layout, Patch patch, Capsule stroke, int left, int top,
                        uint chance, ulong salt) {
  FOR_EACH_BLOCK(column, row, patch) {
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

// OpenCL 1.2 has no atomics of 64 bits, so the carry is passed on by whoever causes it.
FUNCTION void add_to_sums(GLOBAL Sums* sums, ulong amount) {
  uint low = (uint)amount;
  uint high = (uint)(amount >> 32) + (atomic_add(&sums->low, low) + low < low);
  if (high != 0) atomic_add(&sums->high, high);
}

KERNEL void take_census(GLOBAL const Block* cells, Layout layout, Patch patch, GLOBAL Sums* sums) {
  Block seen = same_words(0);
  ulong population = 0;
  int x = 0, top = layout.height, bottom = 0;
  FOR_EACH_BLOCK(column, row, patch) {
    Block block = same_words(0);
    for (int plane = 0; plane < layout.planes; ++plane)
      block = block | block_at(cells, layout, plane, column, row);
    if (is_empty(block)) continue;
    seen = seen | block;
    population += count_cells(block);
    x = column * block_cells;
    top = min(top, row);
    bottom = row;
  }
  if (population == 0) return;
  int first = 0, last = block_cells - 1;
  while (is_empty(seen & one_cell(first))) ++first;
  while (is_empty(seen & one_cell(last))) --last;
  add_to_sums(sums, population);
  atomic_min(&sums->left, x + first);
  atomic_min(&sums->top, top);
  atomic_max(&sums->right, x + last);
  atomic_max(&sums->bottom, bottom);
}

// The live cells from an x that may lie one beyond either end of a row.
FUNCTION Block live_from(GLOBAL const Block* cells, Layout layout, int x, int row, int wraps) {
  Block block = cells_from(cells, layout, 0, x, row);
  if (wraps && x < 0) block = block | cells_from(cells, layout, 0, x + layout.width, row);
  if (wraps && x + block_cells > layout.width)
    block = block | cells_from(cells, layout, 0, x - layout.width, row);
  return block;
}

// Each live neighbour moves a cell on from one of `having` to the next. There are nine `sums`.
KERNEL void count_by_neighbours(GLOBAL const Block* cells, Layout layout, Patch patch, int wraps_x,
                                int wraps_y, GLOBAL Sums* sums) {
  ulong counts[9];
  for (int n = 0; n < 9; ++n) counts[n] = 0;
  FOR_EACH_BLOCK(column, row, patch) {
    Block having[9];
    for (int n = 1; n < 9; ++n) having[n] = same_words(0);
    having[0] = block_at(cells, layout, 0, column, row);
    if (is_empty(having[0])) continue;
    for (int place = 0; place < 9; ++place) {
      if (place == 4) continue;
      int y = row + place / 3 - 1;
      Block live = live_from(cells, layout, column * block_cells + place % 3 - 1,
                             wraps_y ? (y + layout.height) % layout.height : y, wraps_x);
      for (int n = 8; n > 0; --n) having[n] = (having[n] & ~live) | (having[n - 1] & live);
      having[0] = having[0] & ~live;
    }
    for (int n = 0; n < 9; ++n) counts[n] += count_cells(having[n]);
  }
  for (int n = 0; n < 9; ++n) {
    if (counts[n] > 0) add_to_sums(sums + n, counts[n]);
  }
}

// The blocks that count are those at multiples of 128 in the world, and not the board's own. With empty ones
// left out, the sum is the same wherever the board lies. (left, top) is the board's corner in the world.
KERNEL void hash_cells(GLOBAL const Block* cells, Layout layout, Patch patch, long left, long top,
                       GLOBAL Sums* sums) {
  ulong sum = 0;
  FOR_EACH_BLOCK(column, row, patch) {
    for (int plane = 0; plane < layout.planes; ++plane) {
      Block block = cells_from(cells, layout, plane, column * block_cells - (int)(left & 127), row);
      if (is_empty(block)) continue;
      ulong place = scramble(scramble((ulong)((left >> 7) + column) * 16 + plane) + (ulong)(top + row));
      sum += scramble(scramble(place + ((ulong)block.y << 32 | block.x)) + ((ulong)block.w << 32 | block.z));
    }
  }
  if (sum != 0) add_to_sums(sums, sum);
}
