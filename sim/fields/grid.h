// Plain structs that the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

// Every field and layer is a plane of `height` rows, `pitch` elements apart. Row 0 is the top. In three
// dimensions it has `depth` such slices, one after another, and otherwise `depth` is 0.
typedef struct {
  int width, height, pitch;
  int wraps_x, wraps_y;
  int has_walls;  // While this is 0, no kernel reads the walls.
  int depth, wraps_z;
} Grid;

// A box of cells, which may reach across an edge. A launch over it is shaped as one over a whole world.
typedef struct {
  int x, y, z;
  int width, height, slices;
} GridBox;

// The cells of a row that a CPU diffuses in one go.
enum { run_length = 1024 };

// fused.cl takes this many steps in one pass, and each of its work items takes this many columns.
enum { fused_steps = 4, fused_span = 8 };

// A group of patch_steps.cl is this many items a side, and stores this many cells a side.
enum { tile_items = 16, tile_span = 4 * (tile_items - 2) };

// Deposits are whole numbers of these parts of a drop.
enum { parts_of_a_drop = 1024 };

// One field's step: v' = keep * (v + share * (sides + corners * diagonals - neighbours * v)).
// In three dimensions there are six sides, and the diagonals do not count.
typedef struct {
  float keep, share, corners, neighbours;
  float part_of_a_drop;
  int field;
  int deposit_plane;  // -1 if nothing is deposited.
} Rates;

#ifndef KERNEL
}  // namespace myxo
#endif
