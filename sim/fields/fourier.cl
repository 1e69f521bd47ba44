// Convolutions by the fast Fourier transform, with the same bits on every device.
//
// The world is cut into overlapping tiles. Two tiles are the real and the imaginary part of one transform,
// which works because the weights are real. The forward transform leaves its results in bit-reversed order and
// the inverse takes them in that order, so nothing is ever reordered. Every butterfly has radix 2 and a
// twiddle factor from the host's table. It does not matter to the bits how many of them an item does at once.
//
// A group transforms LINES rows or columns in local memory. On a graphics card they belong to different items.
// With IN_VECTORS, a group is one item, and they are the lanes of its vectors.

#include "sim/fields/convolution.h"
#include "sim/fields/grid.cl"

#ifdef IN_VECTORS
enum { LINES = 8, items_across = 1 };
typedef float8 Lanes;
#define slot_of(place, line) ((place) * LINES + (line))
#define LOAD_LANES(values, place) vload8(place, values)
#define STORE_LANES(values, place, lanes) vstore8(lanes, place, values)
#else
enum { LINES = 4, items_across = LINES };
typedef float Lanes;
// Places that are 8 apart get different banks of local memory.
#define slot_of(place, line) (((place) ^ ((place) >> 3 & 7)) * LINES + (line))
#define LOAD_LANES(values, place) values[slot_of(place, local_x() % LINES)]
#define STORE_LANES(values, place, lanes) LOAD_LANES(values, place) = lanes
#endif

#define LINE_PARAMETERS GLOBAL const float2 *RESTRICT twiddles, LOCAL_ARRAY(float) real, LOCAL_ARRAY(float) imaginary
#define LINE_ARGUMENTS twiddles, real, imaginary

// Does `stages` stages, of which the shortest has butterflies that span 2^low places.
FUNCTION void butterflies(LINE_PARAMETERS, int log_length, int low, int stages, bool is_inverse) {
  for (int set = local_x() / items_across; set < 1 << (log_length - stages); set += group_width() / items_across) {
    int within = set & ((1 << low) - 1), first = (set >> low << (low + stages)) + within;
    Lanes re[16], im[16];
    UNROLL
    for (int j = 0; j < 16; ++j) {
      if (j >> stages != 0) break;
      re[j] = LOAD_LANES(real, first + (j << low));
      im[j] = LOAD_LANES(imaginary, first + (j << low));
    }
    UNROLL
    for (int turn = 0; turn < 4; ++turn) {
      if (turn >= stages) break;
      int span = 1 << (is_inverse ? turn : stages - 1 - turn);
      UNROLL
      for (int j = 0; j < 16; ++j) {
        if (j >> stages != 0 || (j & span) != 0) continue;
        float2 twiddle = twiddles[((span + j % span) << low) + within];
        Lanes c = (Lanes)(twiddle.x), s = (Lanes)(twiddle.y);
        Lanes b_re = re[j + span], b_im = im[j + span];
        if (is_inverse) {
          Lanes turned_re = fma(b_re, c, b_im * s), turned_im = fma(b_im, c, -(b_re * s));
          re[j + span] = re[j] - turned_re;
          im[j + span] = im[j] - turned_im;
          re[j] += turned_re;
          im[j] += turned_im;
        } else {
          Lanes less_re = re[j] - b_re, less_im = im[j] - b_im;
          re[j] += b_re;
          im[j] += b_im;
          re[j + span] = fma(less_re, c, -(less_im * s));
          im[j + span] = fma(less_im, c, less_re * s);
        }
      }
    }
    UNROLL
    for (int j = 0; j < 16; ++j) {
      if (j >> stages != 0) break;
      STORE_LANES(real, first + (j << low), re[j]);
      STORE_LANES(imaginary, first + (j << low), im[j]);
    }
  }
}

// The stages go in threes, apart from the two to four longest.
FUNCTION void transform_lines(LINE_PARAMETERS, int log_length, bool is_inverse) {
  int threes = (log_length - 2) / 3;
  for (int turn = 0; turn <= threes; ++turn) {
    int low = 3 * (is_inverse ? turn : threes - turn);
    int stages = low == 3 * threes ? log_length - low : 3;
    group_barrier();
    if (stages == 2) butterflies(LINE_ARGUMENTS, log_length, low, 2, is_inverse);
    if (stages == 3) butterflies(LINE_ARGUMENTS, log_length, low, 3, is_inverse);
    if (stages == 4) butterflies(LINE_ARGUMENTS, log_length, low, 4, is_inverse);
  }
  group_barrier();
}

// Visits this item's share of the values in local memory.
#define FOR_EACH_VALUE(log_length)                                                                        \
  for (int i = local_x(), place = i / LINES, line = i % LINES; i < LINES << (log_length); \
       i += group_width(), place = i / LINES, line = i % LINES)

// A transform is stored in strips of LINES columns, so that both rows and columns are read in long pieces.
FUNCTION uint index_in_transform(FourierTiles tiles, uint x, uint y) {
  return ((x / LINES << tiles.log_y) + y) * LINES + x % LINES;
}

FUNCTION size_t start_of_transform(FourierTiles tiles) {
  return (size_t)global_y() << (tiles.log_x + tiles.log_y);
}

// The cell at the top left of a tile, with its halo.
FUNCTION Cell corner_of_tile(FourierTiles tiles, int tile) {
  return cell_at(tile % tiles.across * ((1 << tiles.log_x) - 2 * tiles.halo_x) - tiles.halo_x,
                 tile / tiles.across * ((1 << tiles.log_y) - 2 * tiles.halo_y) - tiles.halo_y);
}

// In each of the kernels, `global_y` numbers a pair of tiles.
KERNEL void transform_rows(GLOBAL const float* RESTRICT fields, int from, Grid grid, FourierTiles tiles,
                           int first_tile, GLOBAL float2* RESTRICT transforms,
                           GLOBAL const float2* RESTRICT twiddles, LOCAL_ARRAY(float) real, LOCAL_ARRAY(float) imaginary) {
  GLOBAL const float* field = fields + plane_start(grid, from);
  int tile = first_tile + 2 * global_y(), top = group_x() * LINES;
  Cell one = corner_of_tile(tiles, tile), other = corner_of_tile(tiles, tile + 1);
  FOR_EACH_VALUE (tiles.log_x) {
    real[slot_of(place, line)] = value_or_zero(grid, field, cell_at(one.x + place, one.y + top + line));
    imaginary[slot_of(place, line)] =
        tile + 1 < tiles.count ? value_or_zero(grid, field, cell_at(other.x + place, other.y + top + line)) : 0.0f;
  }
  transform_lines(LINE_ARGUMENTS, tiles.log_x, false);
  GLOBAL float2* transform = transforms + start_of_transform(tiles);
  FOR_EACH_VALUE (tiles.log_x) {
    transform[index_in_transform(tiles, place, top + line)] = make_float2(real[slot_of(place, line)], imaginary[slot_of(place, line)]);
  }
}

// Transforms the columns. If there is a `spectrum`, it multiplies them by that and transforms them back.
KERNEL void convolve_columns(GLOBAL float2* RESTRICT transforms, FourierTiles tiles,
                             GLOBAL const float2* RESTRICT spectrum, int has_spectrum,
                             GLOBAL const float2* RESTRICT twiddles, LOCAL_ARRAY(float) real, LOCAL_ARRAY(float) imaginary) {
  uint first = index_in_transform(tiles, group_x() * LINES, 0);
  GLOBAL float2* strip = transforms + start_of_transform(tiles) + first;
  FOR_EACH_VALUE (tiles.log_y) {
    float2 value = strip[i];
    real[slot_of(place, line)] = value.x;
    imaginary[slot_of(place, line)] = value.y;
  }
  transform_lines(LINE_ARGUMENTS, tiles.log_y, false);
  if (has_spectrum) {
    FOR_EACH_VALUE (tiles.log_y) {
      float2 factor = spectrum[first + i];
      float re = real[slot_of(place, line)], im = imaginary[slot_of(place, line)];
      real[slot_of(place, line)] = fma(re, factor.x, -(im * factor.y));
      imaginary[slot_of(place, line)] = fma(im, factor.x, re * factor.y);
    }
    transform_lines(LINE_ARGUMENTS, tiles.log_y, true);
  }
  FOR_EACH_VALUE (tiles.log_y) strip[i] = make_float2(real[slot_of(place, line)], imaginary[slot_of(place, line)]);
}

KERNEL void restore_rows(GLOBAL const float2* RESTRICT transforms, FourierTiles tiles, int first_tile, Grid grid,
                         GLOBAL float* RESTRICT results, int to,
                         GLOBAL const float2* RESTRICT twiddles, LOCAL_ARRAY(float) real, LOCAL_ARRAY(float) imaginary) {
  // The groups begin with the first that has a row to keep.
  int tile = first_tile + 2 * global_y(), top = (group_x() + tiles.halo_y / LINES) * LINES;
  GLOBAL const float2* transform = transforms + start_of_transform(tiles);
  FOR_EACH_VALUE (tiles.log_x) {
    float2 value = transform[index_in_transform(tiles, place, top + line)];
    real[slot_of(place, line)] = value.x;
    imaginary[slot_of(place, line)] = value.y;
  }
  transform_lines(LINE_ARGUMENTS, tiles.log_x, true);
  GLOBAL float* result = results + plane_start(grid, to);
  Cell one = corner_of_tile(tiles, tile), other = corner_of_tile(tiles, tile + 1);
  FOR_EACH_VALUE (tiles.log_x) {
    int y = top + line;
    if (min(place, (1 << tiles.log_x) - 1 - place) < tiles.halo_x || min(y, (1 << tiles.log_y) - 1 - y) < tiles.halo_y) continue;
    Cell cell = cell_at(one.x + place, one.y + y), second = cell_at(other.x + place, other.y + y);
    if (is_inside(grid, cell)) result[index_of(grid, cell)] = flush_tiny(real[slot_of(place, line)]);
    if (is_inside(grid, second)) result[index_of(grid, second)] = flush_tiny(imaginary[slot_of(place, line)]);
  }
}
