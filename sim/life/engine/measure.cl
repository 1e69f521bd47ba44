// The kernels that reduce a board to a few numbers.

#include "compute/tally.cl"
#include "sim/life/engine/block.cl"

// OpenCL 1.2 has no 64-bit atomics, so the work item that overflows the low word adds the carry.
FUNCTION void add_to_sums(GLOBAL Sums* sums, ulong amount) {
  uint low = (uint)amount;
  uint high = (uint)(amount >> 32) + (atomic_add(&sums->low, low) + low < low);
  if (high != 0) atomic_add(&sums->high, high);
}

KERNEL void take_census(GLOBAL const Block* cells, Layout layout, BlockRange range, GLOBAL Sums* sums) {
  Block seen = same_words(0);
  ulong population = 0;
  int x = 0, top = layout.height, bottom = 0;
  FOR_EACH_BLOCK(column, row, range) {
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

// The 128 live cells that start at x, which may be one cell beyond either end of the row.
FUNCTION Block live_from(GLOBAL const Block* cells, Layout layout, int x, int row, int wraps) {
  Block block = cells_from(cells, layout, 0, x, row);
  if (wraps && x < 0) block = block | cells_from(cells, layout, 0, x + layout.width, row);
  if (wraps && x + block_cells > layout.width)
    block = block | cells_from(cells, layout, 0, x - layout.width, row);
  return block;
}

// Counts the live cells that have 0 to 8 live neighbours, into nine `sums`. `having[n]` marks the cells with
// n so far, and each live neighbour moves a cell on to the next mask.
KERNEL void count_by_neighbours(GLOBAL const Block* cells, Layout layout, BlockRange range, int wraps_x,
                                int wraps_y, GLOBAL Sums* sums) {
  ulong counts[9];
  for (int n = 0; n < 9; ++n) counts[n] = 0;
  FOR_EACH_BLOCK(column, row, range) {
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

// Sums a hash of each block that is not empty. These blocks are aligned to multiples of 128 in the world, and
// not to the board, so the sum does not depend on the board's position or size. (left, top) is the board's
// corner in the world.
KERNEL void hash_cells(GLOBAL const Block* cells, Layout layout, BlockRange range, long left, long top,
                       GLOBAL Sums* sums) {
  ulong sum = 0;
  FOR_EACH_BLOCK(column, row, range) {
    for (int plane = 0; plane < layout.planes; ++plane) {
      Block block = cells_from(cells, layout, plane, column * block_cells - (int)(left & 127), row);
      if (is_empty(block)) continue;
      ulong place = scramble(scramble((ulong)((left >> 7) + column) * 16 + plane) + (ulong)(top + row));
      sum += scramble(scramble(place + ((ulong)block.y << 32 | block.x)) + ((ulong)block.w << 32 | block.z));
    }
  }
  if (sum != 0) add_to_sums(sums, sum);
}
