// Plain structs that the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo::life {
#endif

enum { block_cells = 128 };

// A board is stored as planes, each of rows of blocks. Each row has a padding block at both ends, for the
// cells beyond its edge. An open edge is stepped as if it wrapped, since no cell ever comes near it.
typedef struct {
  int width, height;
  int blocks;  // The blocks in a row, not counting the padding.
  int planes;
  int wraps_x, wraps_y;
} Layout;

// The part of a board that a launch covers. Each work item takes `rows_each` rows of one column of blocks.
typedef struct {
  int column, columns;
  int top, bottom;
  int rows_each;
} BlockRange;

enum { soup_everywhere, soup_disc, soup_ring };
enum { soup_digits = 16 };

// Random cells in a box.
typedef struct {
  unsigned long seed;
  int width, height;
  unsigned chance;  // Out of 2^soup_digits.
  int shape;
  int radius;
} Soup;

// A 64-bit sum in two words, and a bounding box that includes its last row and column.
typedef struct {
  unsigned low, high;
  int left, top, right, bottom;
} Sums;

#ifndef KERNEL
}  // namespace myxo::life
#endif
