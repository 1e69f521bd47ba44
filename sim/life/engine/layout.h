// Plain structs that the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo::life {
#endif

enum { block_cells = 128 };

// A board is planes of rows of blocks. Each row has a spare block at both ends, which stands for what lies
// beyond it. An open edge is stepped as one that wraps, since no cell ever comes near it.
typedef struct {
  int width, height;
  int blocks;  // In a row, without the two spare ones.
  int planes;
  int wraps_x, wraps_y;
} Layout;

// The part of a board that a launch covers. Each work item takes `rows_each` rows of one column of blocks.
typedef struct {
  int column, columns;
  int top, bottom;
  int rows_each;
} Patch;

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

// What the cells that are not dead add up to. The box includes its last row and column.
typedef struct {
  unsigned low, high;
  int left, top, right, bottom;
} Sums;

#ifndef KERNEL
}  // namespace myxo::life
#endif
