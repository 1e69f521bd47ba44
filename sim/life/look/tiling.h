// Plain structs that the host and the painting kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo::life {
#endif

// A frame is painted from tiles: single cells close up, and squares of about a pixel from afar. A tile is
// `parts` by `parts` squares of `side` cells. Tile (0, 0) starts at the cell (left, top) of the world.
typedef struct {
  long left, top;
  int side, parts;
  int columns, rows;
} Tiling;

// Where the frame lies among the tiles, and where the world's edges do.
typedef struct {
  int width, height;
  float x, y;  // Of the frame's corner.
  float tiles_per_pixel;
  float left, top, right, bottom;
  float roundness;  // 0 from afar, and 1 when cells are drawn as shapes.
} Framing;

typedef struct {
  int states;
  int is_plain;
  float memory;  // How much of the trails remains from the last frame. Below 0, there are none.
  int compares;  // Whether the last frame had these same tiles, so that births and deaths can be told.
  // Tile (x, y) was tile (x, y) * scale + shift in the last frame.
  float scale, shift_x, shift_y;
  int old_columns, old_rows;
} Shading;

// The palette holds linear light.
enum { ink_alive, ink_newborn, ink_dying, dying_inks = 32 };

#ifndef KERNEL
}  // namespace myxo::life
#endif
