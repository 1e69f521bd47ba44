// Bringing planes to the frame's resolution, and estimating their levels.

#include "compute/maths.cl"
#include "sim/agents/look/paint_types.h"

// The members of a Plane. `type` is an ElementType.
#define PLANE_PARAMETERS \
  GLOBAL const uchar *RESTRICT elements, int type, ulong first, int width, int height, int pitch

FUNCTION float element_at(GLOBAL const uchar* elements, int type, size_t index) {
  if (type == 0) return ((GLOBAL const float*)elements)[index];
  return type == 1 ? (float)((GLOBAL const int*)elements)[index] : (float)elements[index];
}

// The mean over a square `box` cells wide, in which each cell counts by the area it shares with the square.
// As the view moves the mean changes smoothly, so fine detail does not shimmer.
KERNEL void average_plane(PLANE_PARAMETERS, ViewTransform view, float box, GLOBAL float* RESTRICT resampled,
                          int slot) {
  int px = global_x(), py = global_y();
  if (px >= view.width || py >= view.height) return;
  float left = view.x + (px + 0.5f) * view.cells_per_pixel - 0.5f * box, right = left + box;
  float top = view.y + (py + 0.5f) * view.cells_per_pixel - 0.5f * box, bottom = top + box;
  // Where the picture repeats, a small square may lie across an edge. A large one is cut off at it.
  if (view.period_x > 0)
    view.cell_x = shown_cell(view.cell_x + floor_int(left), width, width) - floor_int(left);
  if (view.period_y > 0)
    view.cell_y = shown_cell(view.cell_y + floor_int(top), height, height) - floor_int(top);
  left = larger(left, -view.cell_x);
  top = larger(top, -view.cell_y);
  if (view.period_x == 0 || box > 1) right = smaller(right, width - view.cell_x);
  if (view.period_y == 0 || box > 1) bottom = smaller(bottom, height - view.cell_y);
  float mean = 0;
  if (left < right && top < bottom && box <= 1) {
    // The square meets at most four cells. This is the usual case on a CPU, where loops are slow.
    int x = floor_int(left), y = floor_int(top);
    float across = larger(right - (x + 1), 0) / (right - left),
          down = larger(bottom - (y + 1), 0) / (bottom - top);
    size_t upper = first + (size_t)(y + view.cell_y) * pitch + (x + view.cell_x),
           lower = upper + (down == 0                      ? 0
                            : y + view.cell_y + 1 < height ? pitch
                                                           : (long)pitch * (1 - height));
    int east = across == 0 ? 0 : x + view.cell_x + 1 < width ? 1 : 1 - width;
    mean = between(
        between(element_at(elements, type, upper), element_at(elements, type, upper + east), across),
        between(element_at(elements, type, lower), element_at(elements, type, lower + east), across), down);
  } else if (left < right && top < bottom) {
    int first_x = floor_int(left), last_x = -floor_int(-right) - 1;
    float left_excess = left - first_x, right_excess = last_x + 1 - right;
    for (int y = floor_int(top); y < bottom; ++y) {
      size_t row = first + (size_t)(y + view.cell_y) * pitch + view.cell_x;
      float sum = (1 - left_excess) * element_at(elements, type, row + first_x) -
                  right_excess * element_at(elements, type, row + last_x);
      for (int x = first_x + 1; x <= last_x; ++x) sum += element_at(elements, type, row + x);
      mean += sum * (smaller(y + 1, bottom) - larger(y, top));
    }
    mean /= (right - left) * (bottom - top);
  }
  resampled[((size_t)slot * view.height + py) * view.width + px] = mean;
}

FUNCTION float spline_weight(int tap, float t) {
  float u = tap < 2 ? 1 - t : t;
  return tap == 0 || tap == 3 ? u * u * u / 6 : (1 + 3 * u * (1 + u * (1 - u))) / 6;
}

// A cubic B-spline through the cells, whose slope is smooth too, as the relief needs.
KERNEL void magnify_plane(PLANE_PARAMETERS, ViewTransform view, float box, GLOBAL float* RESTRICT resampled,
                          int slot) {
  int px = global_x(), py = global_y();
  if (px >= view.width || py >= view.height) return;
  float x = view.x + (px + 0.5f) * view.cells_per_pixel - 0.5f;
  float y = view.y + (py + 0.5f) * view.cells_per_pixel - 0.5f;
  int left = floor_int(x), top = floor_int(y);
  float value = 0;
  UNROLL
  for (int down = 0; down < 4; ++down) {
    size_t row = first + (size_t)shown_cell(view.cell_y + top + down - 1, height, view.period_y) * pitch;
    float sum = 0;
    UNROLL
    for (int across = 0; across < 4; ++across) {
      int column = shown_cell(view.cell_x + left + across - 1, width, view.period_x);
      sum += spline_weight(across, x - left) * element_at(elements, type, row + column);
    }
    value += spline_weight(down, y - top) * sum;
  }
  resampled[((size_t)slot * view.height + py) * view.width + px] = value;
}

// Counts a lattice of cells by size, eight bins to each power of two. One more bin counts negative cells.
// Each is the mean of a square of `box` cells, so that a world seen from afar is not left dim.
KERNEL void sample_levels(PLANE_PARAMETERS, int box, int is_3d, GLOBAL uint* histogram) {
  int across = min(width, (int)level_samples), down = min(height, (int)level_samples);
  if (global_x() >= across || global_y() >= down) return;
  size_t x = (2 * global_x() + 1) * width / (2 * across),
         y = (2 * global_y() + 1) * (size_t)height / (2 * down);
  // The rows of a volume come slice after slice, and evenly spaced ones could all lie at one height.
  if (is_3d)
    y = (y + (global_y() * across + global_x()) * 0x9E3779B1u / 65536 % max(height / down, 1)) % height;
  float value = 0;
  for (int i = 0; i < box * box; ++i) {
    size_t column = min(x + i % box, (size_t)width - 1), row = min(y + i / box, (size_t)height - 1);
    value += element_at(elements, type, first + row * pitch + column) / (box * box);
  }
  if (value != 0 && is_finite(value)) atomic_add(histogram + (bits_of(magnitude(value)) >> 20), 1u);
  if (value < 0) atomic_add(histogram + level_bins, 1u);
}

// A plane's level is the value below which `share` of its total lies. Unlike the maximum it does not
// flicker, and unlike a percentile of the cells it does not care how much of the world is empty.
KERNEL void adapt_level(GLOBAL const uint* histogram, float share, float adaptation, GLOBAL float2* levels,
                        int slot) {
  int top = 0;
  for (int bin = 0; bin < level_bins - 8; ++bin) top = histogram[bin] > 0 ? bin : top;
  int bottom = max(top - 160, 1);
  float scale = top > 0 ? 1 / float_from(top << 20) : 0, total = 0, level = 0;
  for (int bin = bottom; bin <= top; ++bin) total += histogram[bin] * (float_from(bin << 20) * scale);
  float left = share * total;
  for (int bin = bottom; bin <= top && left > 0; ++bin) {
    float mass = histogram[bin] * (float_from(bin << 20) * scale);
    if (mass > 0)
      level = between(float_from(bin << 20), float_from((bin + 1) << 20), smaller(left / mass, 1));
    left -= mass;
  }
  float before = adaptation < 1 ? levels[slot].y : 0;
  // A field that is far too bright for its level is followed at once, so that an opening does not flash.
  level = level == 0    ? before
          : before == 0 ? level
                        : larger(before * raise(level / before, adaptation), level / 1.5f);
  levels[slot] = make_float2(histogram[level_bins] > 0 ? -level : 0, level);
}
