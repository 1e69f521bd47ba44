// Convolutions by the fast Fourier transform, with the same bits on every device.
//
// The world is cut into overlapping tiles of 2^LOG_X by 2^LOG_Y cells. Two tiles are the real and the
// imaginary part of one transform, which works because the weights are real. The forward transform leaves its
// results in bit-reversed order and the inverse takes them in that order, so nothing is ever reordered. Every
// butterfly has radix 2 and a twiddle factor from the host's table, so the bits do not depend on how the work
// is shared out.
//
// A group transforms LINES rows or columns. An item does a few stages at a time on a set of places, in
// registers, and local memory carries the values from one such round to the next. The outer round has the
// longest butterflies, and the inner round the shortest. On a graphics card each line belongs to different
// items. With IN_VECTORS, a group is one item, and the lines are the lanes of its vectors.
//
// In three dimensions each slice is transformed by itself. The sum along z is then a direct one, over the
// transforms of the slices nearby, each times the spectrum of one slice of the weights.

#include "sim/fields/convolution.h"
#include "sim/fields/grid.cl"

#ifndef LINES
enum { LINES = 4, LOG_X = 10, LOG_Y = 5 };
#endif

#ifdef IN_VECTORS
enum { lanes = LINES };
typedef float8 Lanes;
typedef float16 Pair;
#define pair_of(re, im) ((float16)(re, im))
#define real_part(pair) (pair).lo
#define imaginary_part(pair) (pair).hi
#else
enum { lanes = 1 };
typedef float Lanes;
typedef float2 Pair;
#define pair_of make_float2
#define real_part(pair) (pair).x
#define imaginary_part(pair) (pair).y
#endif

#define own_line() ((int)local_x() % (LINES / lanes))
#define lane_of(values, lane) ((float*)&(values))[lane]
#define FOR_EACH_SET(log_length, stages)                                            \
  for (int set = local_x() / (LINES / lanes); set < 1 << ((log_length) - (stages)); \
       set += group_width() / (LINES / lanes))
#define FOR_EACH_PLACE(stages) \
  UNROLL                       \
  for (int j = 0; j < 16; ++j) \
    if (j >> (stages) == 0)
#define FOR_EACH_LANE() \
  UNROLL                \
  for (int lane = 0; lane < lanes; ++lane)

// The inner and the middle round have three stages each, and the outer round has the two to four that are
// left.
#define outer_low(log_length) (((log_length) - 2) / 3 * 3)
#define outer_stages(log_length) ((log_length) - outer_low(log_length))

typedef struct {
  Lanes re[16], im[16];
} Set;

// The places of a set are 2^low apart.
FUNCTION int place_in(int set, int j, int low, int stages) {
  return (set >> low << (low + stages)) + (set & ((1 << low) - 1)) + (j << low);
}

// A gap after every eight places keeps the items of the inner round off one another's banks of local memory.
FUNCTION int slot_in(int set, int j, int low, int stages) {
  int first = place_in(set, 0, low, stages);
  return (first + first / 8 + (j << low) + (j << low) / 8) * (LINES / lanes) + own_line();
}

FUNCTION void load_set(Set* values, LOCAL_ARRAY(Pair) lines, int set, int low, int stages) {
  FOR_EACH_PLACE (stages) {
    Pair pair = lines[slot_in(set, j, low, stages)];
    values->re[j] = real_part(pair);
    values->im[j] = imaginary_part(pair);
  }
}

FUNCTION void store_set(Set* values, LOCAL_ARRAY(Pair) lines, int set, int low, int stages) {
  FOR_EACH_PLACE (stages) lines[slot_in(set, j, low, stages)] = pair_of(values->re[j], values->im[j]);
}

FUNCTION void butterflies(Set* values, GLOBAL const float2* twiddles, int set, int low, int stages,
                          bool is_inverse) {
  Lanes *re = values->re, *im = values->im;
  UNROLL
  for (int turn = 0; turn < 4; ++turn) {
    if (turn >= stages) continue;
    int span = 1 << (is_inverse ? turn : stages - 1 - turn);
    FOR_EACH_PLACE (stages) {
      if ((j & span) != 0) continue;
      // In the inner round, most factors are 1 or -i.
      bool is_one = low == 0 && j % span == 0, is_quarter = low == 0 && 2 * (j % span) == span;
      float2 twiddle = twiddles[((span + j % span) << low) + (set & ((1 << low) - 1))];
      Lanes c = (Lanes)(twiddle.x), s = (Lanes)(twiddle.y), x = re[j + span], y = im[j + span];
      if (is_inverse) {
        Lanes turned_re = is_one ? x : is_quarter ? -y : fma(x, c, y * s);
        Lanes turned_im = is_one ? y : is_quarter ? x : fma(y, c, -(x * s));
        re[j + span] = re[j] - turned_re;
        im[j + span] = im[j] - turned_im;
        re[j] += turned_re;
        im[j] += turned_im;
      } else {
        Lanes less_re = re[j] - x, less_im = im[j] - y;
        re[j] += x;
        im[j] += y;
        re[j + span] = is_one ? less_re : is_quarter ? less_im : fma(less_re, c, -(less_im * s));
        im[j + span] = is_one ? less_im : is_quarter ? -less_re : fma(less_im, c, less_re * s);
      }
    }
  }
}

// It also waits for the rounds on either side of it. A short transform has no middle round.
FUNCTION void middle_round(LOCAL_ARRAY(Pair) lines, GLOBAL const float2* twiddles, int log_length,
                           bool is_inverse) {
  group_barrier();
  if (outer_low(log_length) == 3) return;
  FOR_EACH_SET (log_length, 3) {
    Set values;
    load_set(&values, lines, set, 3, 3);
    butterflies(&values, twiddles, set, 3, 3, is_inverse);
    store_set(&values, lines, set, 3, 3);
  }
  group_barrier();
}

FUNCTION void take_value(Set* values, int j, int lane, float2 value) {
  lane_of(values->re[j], lane) = value.x;
  lane_of(values->im[j], lane) = value.y;
}

FUNCTION float2 value_in(Set* values, int j, int lane) {
  return make_float2(lane_of(values->re[j], lane), lane_of(values->im[j], lane));
}

// `global_y` numbers a pair of tiles, or in three dimensions the slices of one pair. Their transform is
// stored in strips of LINES columns, so that both rows and columns are read in long pieces.
FUNCTION size_t start_of_transform() {
  return (size_t)global_y() << (LOG_X + LOG_Y);
}

FUNCTION uint index_in_transform(uint x, uint y) {
  return ((x / LINES << LOG_Y) + y) * LINES + x % LINES;
}

// The same for a row's inner round. It does not matter which column has which frequency, so neighbouring
// columns are of neighbouring sets, whose items then write together.
FUNCTION uint index_of_inner(int set, int j, uint y) {
  return index_in_transform((j << (LOG_X - 3)) + set, y);
}

// The cell at the top left of a tile, with its halo. A tile beyond the last lies below the world.
FUNCTION Cell corner_of_tile(FourierTiles tiles, int tile) {
  return cell_in(tile % tiles.across * ((1 << LOG_X) - 2 * tiles.halo_x) - tiles.halo_x,
                 tile / tiles.across * ((1 << LOG_Y) - 2 * tiles.halo_y) - tiles.halo_y, global_y());
}

// Fills one lane of a set of the outer round, from the cell `start` on. The loads do not wait for one
// another.
FUNCTION void load_cells(Lanes* values, int lane, GLOBAL const float* field, Grid grid, Cell start,
                         bool exists) {
  enum { low = outer_low(LOG_X) };
  start = wrapped(grid, start);
  exists = exists && (uint)start.y < (uint)grid.height;
  GLOBAL const float* row = field + index_of(grid, cell_in(0, exists ? start.y : 0, Z_OF(start)));
  int stride = grid.wraps_x ? (1 << low) % grid.width : 1 << low, end = grid.wraps_x ? grid.width : 1 << 30;
  FOR_EACH_PLACE (outer_stages(LOG_X)) {
    lane_of(values[j], lane) = exists && (uint)start.x < (uint)grid.width ? row[start.x] : 0.0f;
    start.x += stride;
    if (start.x >= end) start.x -= end;
  }
}

FUNCTION void store_cells(Lanes* values, int lane, GLOBAL float* result, Grid grid, FourierTiles tiles,
                          Cell corner, int set, int y) {
  if (y < tiles.halo_y || y >= (1 << LOG_Y) - tiles.halo_y || corner.y + y >= grid.height) return;
  GLOBAL float* row = result + index_of(grid, cell_in(0, corner.y + y, Z_OF(corner)));
  int end = min((1 << LOG_X) - tiles.halo_x, grid.width - corner.x);
  FOR_EACH_PLACE (outer_stages(LOG_X)) {
    int x = set + (j << outer_low(LOG_X));
    if (x >= tiles.halo_x && x < end) row[corner.x + x] = flush_tiny(lane_of(values[j], lane));
  }
}

KERNEL void transform_rows(GLOBAL const float* RESTRICT fields, int from, Grid grid, FourierTiles tiles,
                           int first_tile, GLOBAL float2* RESTRICT transforms,
                           GLOBAL const float2* RESTRICT twiddles, LOCAL_ARRAY(Pair) lines) {
  GLOBAL const float* field = fields + plane_start(grid, from);
  int tile = first_tile + (IN_3D ? 0 : 2 * global_y()), y = group_x() * LINES + own_line();
  Cell one = corner_of_tile(tiles, tile), other = corner_of_tile(tiles, tile + 1);
  Set values;
  FOR_EACH_SET (LOG_X, outer_stages(LOG_X)) {
    for (int lane = 0; lane < lanes; ++lane) {
      load_cells(values.re, lane, field, grid, cell_plus(one, cell_at(set, y + lane)), true);
      load_cells(values.im, lane, field, grid, cell_plus(other, cell_at(set, y + lane)),
                 tile + 1 < tiles.count);
    }
    butterflies(&values, twiddles, set, outer_low(LOG_X), outer_stages(LOG_X), false);
    store_set(&values, lines, set, outer_low(LOG_X), outer_stages(LOG_X));
  }
  middle_round(lines, twiddles, LOG_X, false);
  GLOBAL float2* transform = transforms + start_of_transform();
  FOR_EACH_SET (LOG_X, 3) {
    load_set(&values, lines, set, 0, 3);
    butterflies(&values, twiddles, set, 0, 3, false);
    FOR_EACH_PLACE (3)
      FOR_EACH_LANE () transform[index_of_inner(set, j, y + lane)] = value_in(&values, j, lane);
  }
}

// Finishes the inverse transform of some columns, whose inner round is in `lines`.
FUNCTION void restore_columns(GLOBAL float2* column, GLOBAL const float2* twiddles, LOCAL_ARRAY(Pair) lines) {
  enum { low = outer_low(LOG_Y), stages = outer_stages(LOG_Y) };
  middle_round(lines, twiddles, LOG_Y, true);
  FOR_EACH_SET (LOG_Y, stages) {
    Set values;
    load_set(&values, lines, set, low, stages);
    butterflies(&values, twiddles, set, low, stages, true);
    FOR_EACH_PLACE (stages)
      FOR_EACH_LANE () column[(set + (j << low)) * LINES + lane] = value_in(&values, j, lane);
  }
}

// Transforms the columns, multiplies them by the `spectrum` and transforms them back. With `makes_spectrum`,
// it instead stores them there, transformed.
KERNEL void convolve_columns(GLOBAL float2* RESTRICT transforms, GLOBAL float2* RESTRICT spectrum,
                             int makes_spectrum, GLOBAL const float2* RESTRICT twiddles,
                             LOCAL_ARRAY(Pair) lines) {
  enum { low = outer_low(LOG_Y), stages = outer_stages(LOG_Y) };
  uint first = index_in_transform(group_x() * LINES + own_line(), 0);
  GLOBAL float2* column = transforms + start_of_transform() + first;
  Set values;
  FOR_EACH_SET (LOG_Y, stages) {
    FOR_EACH_PLACE (stages)
      FOR_EACH_LANE () take_value(&values, j, lane, column[(set + (j << low)) * LINES + lane]);
    butterflies(&values, twiddles, set, low, stages, false);
    store_set(&values, lines, set, low, stages);
  }
  middle_round(lines, twiddles, LOG_Y, false);
  FOR_EACH_SET (LOG_Y, 3) {
    load_set(&values, lines, set, 0, 3);
    butterflies(&values, twiddles, set, 0, 3, false);
    if (makes_spectrum) {
      FOR_EACH_PLACE (3)
        FOR_EACH_LANE ()
          spectrum[start_of_transform() + first + ((j << (LOG_Y - 3)) + set) * LINES + lane] =
              value_in(&values, j, lane);
      continue;
    }
    Set factors;
    FOR_EACH_PLACE (3) {
      FOR_EACH_LANE ()
        take_value(&factors, j, lane, spectrum[first + ((j << (LOG_Y - 3)) + set) * LINES + lane]);
      Lanes re = values.re[j], im = values.im[j];
      values.re[j] = fma(re, factors.re[j], -(im * factors.im[j]));
      values.im[j] = fma(im, factors.re[j], re * factors.im[j]);
    }
    butterflies(&values, twiddles, set, 0, 3, true);
    store_set(&values, lines, set, 0, 3);
  }
  if (!makes_spectrum) restore_columns(column, twiddles, lines);
}

#if IN_3D
// `slices` and `spectra` were both stored by convolve_columns. The result is ready for restore_rows.
KERNEL void convolve_slices(GLOBAL const float2* RESTRICT slices, GLOBAL const float2* RESTRICT spectra,
                            int radius, Grid grid, GLOBAL float2* RESTRICT transforms,
                            GLOBAL const float2* RESTRICT twiddles, LOCAL_ARRAY(Pair) lines) {
  uint first = index_in_transform(group_x() * LINES + own_line(), 0);
  FOR_EACH_SET (LOG_Y, 3) {
    Set sums, values, factors;
    FOR_EACH_PLACE (3) sums.re[j] = sums.im[j] = (Lanes)(0);
    for (int back = -radius; back <= radius; ++back) {
      int z = wrapped(grid, cell_in(0, 0, (int)global_y() + back)).z;
      if ((uint)z >= (uint)grid.depth) continue;
      GLOBAL const float2* slice = slices + ((size_t)z << (LOG_X + LOG_Y)) + first + set * LINES;
      GLOBAL const float2* spectrum =
          spectra + ((size_t)(back + radius) << (LOG_X + LOG_Y)) + first + set * LINES;
      FOR_EACH_PLACE (3) {
        FOR_EACH_LANE () {
          take_value(&values, j, lane, slice[(j << (LOG_Y - 3)) * LINES + lane]);
          take_value(&factors, j, lane, spectrum[(j << (LOG_Y - 3)) * LINES + lane]);
        }
        sums.re[j] = fma(values.re[j], factors.re[j], fma(-values.im[j], factors.im[j], sums.re[j]));
        sums.im[j] = fma(values.im[j], factors.re[j], fma(values.re[j], factors.im[j], sums.im[j]));
      }
    }
    butterflies(&sums, twiddles, set, 0, 3, true);
    store_set(&sums, lines, set, 0, 3);
  }
  restore_columns(transforms + start_of_transform() + first, twiddles, lines);
}
#endif

// The groups begin with the first that has a row to keep.
KERNEL void restore_rows(GLOBAL const float2* RESTRICT transforms, FourierTiles tiles, int first_tile,
                         Grid grid, GLOBAL float* RESTRICT results, int to,
                         GLOBAL const float2* RESTRICT twiddles, LOCAL_ARRAY(Pair) lines) {
  int tile = first_tile + (IN_3D ? 0 : 2 * global_y()),
      y = (group_x() + tiles.halo_y / LINES) * LINES + own_line();
  GLOBAL const float2* transform = transforms + start_of_transform();
  Set values;
  FOR_EACH_SET (LOG_X, 3) {
    FOR_EACH_PLACE (3)
      FOR_EACH_LANE () take_value(&values, j, lane, transform[index_of_inner(set, j, y + lane)]);
    butterflies(&values, twiddles, set, 0, 3, true);
    store_set(&values, lines, set, 0, 3);
  }
  middle_round(lines, twiddles, LOG_X, true);
  GLOBAL float* result = results + plane_start(grid, to);
  Cell one = corner_of_tile(tiles, tile), other = corner_of_tile(tiles, tile + 1);
  FOR_EACH_SET (LOG_X, outer_stages(LOG_X)) {
    load_set(&values, lines, set, outer_low(LOG_X), outer_stages(LOG_X));
    butterflies(&values, twiddles, set, outer_low(LOG_X), outer_stages(LOG_X), true);
    for (int lane = 0; lane < lanes; ++lane) {
      store_cells(values.re, lane, result, grid, tiles, one, set, y + lane);
      store_cells(values.im, lane, result, grid, tiles, other, set, y + lane);
    }
  }
}
