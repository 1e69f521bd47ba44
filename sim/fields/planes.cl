// Upkeep of the planes: walls, layers, directions and brushes.

#include "sim/fields/grid.cl"

// Works out which neighbours each cell lacks. A wall lacks them all and holds no scent, so it stays empty.
// The launch covers a box of the given size from (left, top), which may reach across an edge.
KERNEL void close_neighbours(GLOBAL const uchar* walls, GLOBAL uchar* closed, GLOBAL float* fields,
                             int field_count, Grid grid, int left, int top, int width, int height) {
  if (global_x() >= width || global_y() >= height) return;
  Cell cell = cell_at(wrap_around(left + global_x(), grid.width), wrap_around(top + global_y(), grid.height));
  bool solid = is_solid(grid, walls, cell);
  uint missing = 0;
  for (int k = 0; k < 8; ++k)
    missing |= (uint)(solid || !can_pass(grid, walls, cell, neighbour_offset(k))) << k;
  closed[index_of(grid, cell)] = (uchar)missing;
  for (int field = 0; solid && field < field_count; ++field) {
    fields[plane_start(grid, field) + index_of(grid, cell)] = 0;
  }
}

// Rules write their changes to a second buffer, so that they all read the layers as they were when the phase
// began.
KERNEL void commit_layers(GLOBAL uint4* RESTRICT layers, GLOBAL uint4* RESTRICT changes, ulong quads,
                          uint quads_an_item) {
  size_t first = (size_t)global_x() * quads_an_item;
  for (size_t i = first; i < first + quads_an_item && i < quads; ++i) {
    uint4 change = changes[i];
    if ((change.x | change.y | change.z | change.w) == 0) continue;
    uint4 old = layers[i];
    layers[i] = make_uint4(old.x + change.x, old.y + change.y, old.z + change.z, old.w + change.w);
    changes[i] = make_uint4(0, 0, 0, 0);
  }
}

KERNEL void copy_plane(GLOBAL const uint* from, ulong from_first, GLOBAL uint* to, ulong to_first,
                       Grid grid) {
  Cell cell = cell_at(global_x(), global_y());
  if (is_inside(grid, cell)) to[to_first + index_of(grid, cell)] = from[from_first + index_of(grid, cell)];
}

// `kind` is a Slope.
KERNEL void find_slopes(GLOBAL const float* fields, int field, GLOBAL const uchar* closed, Grid grid,
                        int kind, GLOBAL float* slopes) {
  Cell cell = cell_at(global_x(), global_y());
  if (!is_inside(grid, cell)) return;
  GLOBAL const float* values = fields + plane_start(grid, field);
  uint missing = closed[index_of(grid, cell)];
  float2 gradient = gradient_of(grid, values, missing, cell);
  slopes[index_of(grid, cell)] = kind == 2 ? gradient.x
                                 : kind == 3
                                     ? gradient.y
                                     : extreme_direction(grid, values, missing, cell, kind == 0 ? 1 : -1);
}

// Raises a plane to `amount` under the stroke, or clears it there if `amount` is 0. A field gets a soft rim.
// `type` is an ElementType, and the launch covers the stroke's box from (left, top).
KERNEL void brush_plane(GLOBAL uchar* planes, int type, int plane, GLOBAL const uchar* walls, Grid grid,
                        Capsule stroke, int left, int top, float amount) {
  Cell cell = cell_at(left + global_x(), top + global_y());
  float depth = depth_in(stroke, cell.x + 0.5f, cell.y + 0.5f);
  if (!is_inside(grid, cell) || depth > 1) return;
  size_t index = plane_start(grid, plane) + index_of(grid, cell);
  if (type == 2) {
    planes[index] = amount > 0;
  } else if (type == 1) {
    GLOBAL int* value = (GLOBAL int*)planes + index;
    *value = amount > 0 ? max(*value, max(1, saturating_int(round_nearest(amount)))) : 0;
  } else if (!is_solid(grid, walls, cell)) {
    GLOBAL float* value = (GLOBAL float*)planes + index;
    *value = amount > 0 ? larger(*value, flush_tiny(amount * smooth_step(1.1f, 0.4f, depth))) : 0;
  }
}
