// Convolutions that are summed directly. Both kernels add in the same order: row by row of the weights, and
// from left to right within each. A weight of 0 changes no bit of a sum, so either kernel may skip one.

#include "sim/fields/convolution.h"
#include "sim/fields/grid.cl"

// For a CPU, and for a batch. An item takes a run of cells, and a CPU's compiler turns its loops into
// vectors.
enum { convolved_run = ON_CPU ? 64 : 4 };

// Adds `length` cells from `start` on to `run`.
FUNCTION void add_row(float* run, GLOBAL const float* field, Grid grid, Cell start, int length) {
  if (is_inside(grid, start) && start.x + length <= grid.width) {
    GLOBAL const float* values = field + index_of(grid, start);
    for (int i = 0; i < length; ++i) run[i] += values[i];
    return;
  }
  Cell cell = wrapped(grid, start);
  for (int i = 0; i < length; ++i) {
    if (is_inside(grid, cell)) run[i] += field[index_of(grid, cell)];
    if (++cell.x == grid.width && grid.wraps_x) cell.x = 0;
  }
}

KERNEL void convolve_runs(GLOBAL const float* RESTRICT fields, int from, Grid grid,
                          GLOBAL const WeightRow* RESTRICT rows, int row_count,
                          GLOBAL const float* RESTRICT weights, GLOBAL float* RESTRICT results, int to) {
  uint runs = (grid.width + convolved_run - 1) / convolved_run;
  Cell start = IN_3D ? cell_in(global_x() % runs * convolved_run, global_x() / runs, global_y())
                     : cell_at(global_x() * convolved_run, global_y());
  if (!is_inside(grid, start)) return;
  GLOBAL const float* field = fields + plane_start(grid, from);
  float sums[convolved_run] = ALL_ZERO;
  for (int number = 0; number < row_count; ++number) {
    WeightRow row = rows[number];
    float run[convolved_run + 2 * longest_halo + 4] = ALL_ZERO;
    int length = convolved_run + 4 * row.quads;
    add_row(run, field, grid, cell_plus(start, cell_in(row.left, row.down, row.back)), length);
    if (row.folded)
      add_row(run, field, grid, cell_plus(start, cell_in(row.left, -row.down, row.back)), length);
    for (int along = 0; along < 4 * row.quads; ++along) {
      float weight = weights[4 * row.first + along];
      if (weight == 0) continue;
      UNROLL
      for (int i = 0; i < convolved_run; ++i) sums[i] = fma(weight, run[along + i], sums[i]);
    }
  }
  GLOBAL float* result = results + plane_start(grid, to) + index_of(grid, start);
  for (int i = 0; i < convolved_run && start.x + i < grid.width; ++i) result[i] = flush_tiny(sums[i]);
}

// For a graphics card. A group copies a tile and its halo into local memory. An item keeps the sums of a span
// of cells in registers, and slides a window of cells along each row of weights, so that a quad that it loads
// serves 64 multiplications. Neighbouring items take neighbouring rows, which lie an odd number of quads
// apart, so that their loads do not conflict.

FUNCTION float4 quad_at(GLOBAL const float* field, Grid grid, int x, int y) {
  if (is_inside(grid, cell_at(x, y)) && x + 4 <= grid.width)
    return *(GLOBAL const float4*)(field + index_of(grid, cell_at(x, y)));
  return make_float4(value_or_zero(grid, field, cell_at(x, y)), value_or_zero(grid, field, cell_at(x + 1, y)),
                     value_or_zero(grid, field, cell_at(x + 2, y)),
                     value_or_zero(grid, field, cell_at(x + 3, y)));
}

FUNCTION void load_quad(float* window, LOCAL_ARRAY(float4) tile, int below, int above, bool is_folded) {
  float4 quad = tile[below];
  if (is_folded) quad = quad + tile[above];
  window[0] = quad.x;
  window[1] = quad.y;
  window[2] = quad.z;
  window[3] = quad.w;
}

FUNCTION void add_weighted_row(float* sums, LOCAL_ARRAY(float4) tile, int below, int above, bool is_folded,
                               GLOBAL const float4* weights, int quads) {
  enum { most_quads = longest_halo / 2 + 1, ahead = convolved_span / 4 };
  float window[4 * (most_quads + ahead)];
  UNROLL
  for (int quad = 0; quad < ahead; ++quad)
    load_quad(window + 4 * quad, tile, below + quad, above + quad, is_folded);
  UNROLL
  for (int quad = 0; quad < most_quads; ++quad) {
    if (quad >= quads) continue;
    load_quad(window + 4 * (quad + ahead), tile, below + quad + ahead, above + quad + ahead, is_folded);
    float4 weight = weights[quad];
    UNROLL
    for (int i = 0; i < convolved_span; ++i) {
      const float* cells = window + 4 * quad + i;
      sums[i] = fma(weight.w, cells[3],
                    fma(weight.z, cells[2], fma(weight.y, cells[1], fma(weight.x, cells[0], sums[i]))));
    }
  }
}

// A row of the tile has at most 32 quads. Away from the world's edges, the loads do not wait for one another.
FUNCTION void load_tile(LOCAL_ARRAY(float4) tile, int pitch, GLOBAL const float* field, Grid grid,
                        Cell corner, int height) {
  enum { rows_at_once = convolved_tile * convolved_tile / convolved_span / 32, ahead = 4 };
  int quad = local_x() % 32, x = corner.x + 4 * quad;
  if (quad >= pitch) return;
  bool is_within =
      is_inside(grid, cell_at(x, corner.y)) && is_inside(grid, cell_at(x + 3, corner.y + height - 1));
  for (int y = local_x() / 32; y < height && !is_within; y += rows_at_once)
    tile[y * pitch + quad] = quad_at(field, grid, x, corner.y + y);
  for (int y = local_x() / 32; y < height && is_within; y += ahead * rows_at_once) {
    float4 quads[ahead];
    UNROLL
    for (int i = 0; i < ahead; ++i)
      quads[i] = *(
          GLOBAL const float4*)(field +
                                index_of(grid, cell_at(x, corner.y + min(y + i * rows_at_once, height - 1))));
    UNROLL
    for (int i = 0; i < ahead; ++i) {
      if (y + i * rows_at_once < height) tile[(y + i * rows_at_once) * pitch + quad] = quads[i];
    }
  }
}

// `halo` is `radius`, rounded up to whole quads.
KERNEL void convolve_tiles(GLOBAL const float* RESTRICT fields, int from, Grid grid,
                           GLOBAL const WeightRow* RESTRICT rows, int row_count,
                           GLOBAL const float4* RESTRICT weights, GLOBAL float* RESTRICT results, int to,
                           int radius, int halo, LOCAL_ARRAY(float4) tile) {
  GLOBAL const float* field = fields + plane_start(grid, from);
  Cell corner = cell_at(group_x() * convolved_tile, global_y() * convolved_tile);
  int pitch = (convolved_tile + 2 * halo) / 4 + 1;
  load_tile(tile, pitch, field, grid, cell_at(corner.x - halo, corner.y - radius),
            convolved_tile + 2 * radius);
  group_barrier();

  int x = local_x() / convolved_tile * convolved_span, y = local_x() % convolved_tile;
  Cell start = cell_at(corner.x + x, corner.y + y);
  if (!is_inside(grid, start)) return;
  float sums[convolved_span] = ALL_ZERO;
  for (int number = 0; number < row_count; ++number) {
    WeightRow row = rows[number];
    int middle = (y + radius) * pitch + (x + halo + row.left) / 4;
    if (row.folded) {
      add_weighted_row(sums, tile, middle + row.down * pitch, middle - row.down * pitch, true,
                       weights + row.first, row.quads);
    } else {
      add_weighted_row(sums, tile, middle + row.down * pitch, 0, false, weights + row.first, row.quads);
    }
  }
  GLOBAL float4* result = (GLOBAL float4*)(results + plane_start(grid, to) + index_of(grid, start));
  UNROLL
  for (int i = 0; i < convolved_span; i += 4) {
    if (start.x + i < grid.width)
      result[i / 4] = make_float4(flush_tiny(sums[i]), flush_tiny(sums[i + 1]), flush_tiny(sums[i + 2]),
                                  flush_tiny(sums[i + 3]));
  }
}
