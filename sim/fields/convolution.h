// Plain structs of convolutions, which the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

// A convolution that reaches further than this goes through a Fourier transform. That is the faster way from
// a radius of 9, but only a direct sum can join a batch, which is how small worlds are swept. The bits of a
// result depend on the method, so these numbers can never change.
enum { longest_direct_radius = 18, longest_direct_radius_in_3d = 3 };
enum { longest_direct_radius_in_large_world = 8, cells_of_large_world = 1 << 22 };
// That radius, rounded up to whole quads. A quad is four neighbouring cells of a row, or their weights.
enum { longest_halo = 20 };
// A group of convolve_tiles takes this many cells a side, and each of its items this many of a row.
enum { convolved_tile = 64, convolved_span = 16 };

// The weights for the cells that lie `down` rows below a cell, and `back` slices behind it. If the row is
// `folded`, those that lie as far above have the same weights.
typedef struct {
  int down, back, folded;
  int left;   // The offset along x of the first weight, which is a multiple of four.
  int quads;  // How many quads of weights there are.
  int first;  // Where they begin in the table of all quads.
} WeightRow;

enum { shortest_transform = 32, longest_transform = 1024 };

// How the world is cut into tiles that are transformed one by one. All of a tile is kept but a halo at each
// end.
typedef struct {
  int halo_x, halo_y;
  int across, count;
} FourierTiles;

#ifndef KERNEL
}  // namespace myxo
#endif
