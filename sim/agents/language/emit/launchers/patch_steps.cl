// Takes `fused_steps` steps that are each RULE and then a diffusion, in one pass over the fields' memory.
// RULE reads no field on another patch, and the world has no walls inside it. launcher.cpp fills in the names
// in capitals.
//
// A group loads a square tile, of which each item keeps 4 x 4 cells of every field in registers. Items pass
// the rims of their squares to each other through local memory. Each step spoils one more cell from the
// tile's edge inwards, so the outermost items store nothing, and tiles overlap by that much.
//
// This kernel explains no fault and gives no warning. It only sets `has_failed`, and the host then takes the
// same steps one by one.

typedef struct {
  float at[4][4];
} Square;

// An item's rim is its north and south rows and its west and east columns, in that order, in `tile_items`
// squared each.
#define RIM(side, right, down)                                                            \
  rims[((side) * tile_items + within_int(row + (down), 0, tile_items - 1)) * tile_items + \
       within_int(column + (right), 0, tile_items - 1)]

// `at_border` is a constant, so each use has its own code. `closed` has a byte for each cell of each row.
FUNCTION Square spread_square(Square square, LOCAL_ARRAY(float4) rims, int column, int row, Rates rates,
                              const uint* closed, bool at_border) {
  float4 north = RIM(1, 0, -1), south = RIM(0, 0, 1), west = RIM(3, -1, 0), east = RIM(2, 1, 0);
  float(*in)[4] = square.at;
  float all[6][6] = {{RIM(1, -1, -1).w, north.x, north.y, north.z, north.w, RIM(1, 1, -1).x},
                     {west.x, in[0][0], in[0][1], in[0][2], in[0][3], east.x},
                     {west.y, in[1][0], in[1][1], in[1][2], in[1][3], east.y},
                     {west.z, in[2][0], in[2][1], in[2][2], in[2][3], east.z},
                     {west.w, in[3][0], in[3][1], in[3][2], in[3][3], east.w},
                     {RIM(0, -1, 1).w, south.x, south.y, south.z, south.w, RIM(0, 1, 1).x}};
  UNROLL
  for (int i = 0; i < 16; ++i) {
    int x = i % 4 + 1, y = i / 4 + 1;
    float around[] = {all[y][x + 1], all[y - 1][x + 1], all[y - 1][x], all[y - 1][x - 1],
                      all[y][x - 1], all[y + 1][x - 1], all[y + 1][x], all[y + 1][x + 1]};
    in[y - 1][x - 1] =
        next_between_walls(rates, all[y][x], around, at_border ? closed[y - 1] >> 8 * (x - 1) : 0);
  }
  return square;
}

KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL const Rates* RESTRICT rates, LOCAL_ARRAY(float4) rims,
                        GLOBAL uint* has_failed MORE_PARAMETERS) {
  int column = local_x(), row = local_y();
  int tile_x = group_x() * tile_span, tile_y = group_y() * tile_span;
  int left = tile_x + 4 * (column - 1), top = tile_y + 4 * (row - 1), x = wrap_around(left, grid.width);
  bool at_border = (!grid.wraps_x && (tile_x == 0 || tile_x + tile_span + 4 >= grid.width)) ||
                   (!grid.wraps_y && (tile_y == 0 || tile_y + tile_span + 4 >= grid.height));
  Square squares[FIELD_COUNT];
  uint missing[4];
  int ys[4];
  UNROLL
  for (int i = 0; i < 4; ++i) {
    ys[i] = top + i < 0 ? top + i + grid.height : top + i >= grid.height ? top + i - grid.height : top + i;
    size_t index = index_of(grid, cell_at(x, ys[i]));
    missing[i] = at_border ? *(GLOBAL const uint*)(closed + index) : 0;
    UNROLL
    for (int field = 0; field < FIELD_COUNT; ++field) {
      float4 four = *(GLOBAL const float4*)(fields + plane_start(grid, field) + index);
      float* to = squares[field].at[i];
      to[0] = four.x, to[1] = four.y, to[2] = four.z, to[3] = four.w;
    }
  }

  bool is_suspect = false;
#pragma unroll 1
  for (int turn = 0; turn < fused_steps; ++turn, ++launch.step) {
    UNROLL
    for (int i = 0; i < 16; ++i) {
      Cell cell = cell_at(x + i % 4, ys[i / 4]);
      OPEN_WORLD((uint)cell.y * grid.width + cell.x, -1, 0);
      OPEN_MORE;
      world.own = cell;
      world.holds_fields = true;
      UNROLL
      for (int field = 0; field < FIELD_COUNT; ++field)
        world.own_fields[field] = squares[field].at[i / 4][i % 4];
      RULE(&world, cell);
      UNROLL
      for (int field = 0; field < FIELD_COUNT; ++field)
        squares[field].at[i / 4][i % 4] = world.own_fields[field];
      is_suspect |= world.is_suspect;
    }
    UNROLL
    for (int field = 0; field < FIELD_COUNT; ++field) {
      float(*in)[4] = squares[field].at;
      group_barrier();
      RIM(0, 0, 0) = make_float4(in[0][0], in[0][1], in[0][2], in[0][3]);
      RIM(1, 0, 0) = make_float4(in[3][0], in[3][1], in[3][2], in[3][3]);
      RIM(2, 0, 0) = make_float4(in[0][0], in[1][0], in[2][0], in[3][0]);
      RIM(3, 0, 0) = make_float4(in[0][3], in[1][3], in[2][3], in[3][3]);
      group_barrier();
      squares[field] = at_border
                           ? spread_square(squares[field], rims, column, row, rates[field], missing, true)
                           : spread_square(squares[field], rims, column, row, rates[field], missing, false);
      // The rule might hide an overflow before the last step.
      UNROLL
      for (int i = 0; i < 16; ++i) is_suspect |= !is_finite(in[i / 4][i % 4]);
    }
  }

  if (column == 0 || row == 0 || column == tile_items - 1 || row == tile_items - 1 || left >= grid.width ||
      top >= grid.height)
    return;
  if (is_suspect) atomic_or(has_failed, 1u);
  UNROLL
  for (int i = 0; i < 4; ++i) {
    UNROLL
    for (int field = 0; field < FIELD_COUNT; ++field) {
      const float* from = squares[field].at[i];
      if (top + i < grid.height)
        *(GLOBAL float4*)(next_fields + plane_start(grid, field) + index_of(grid, cell_at(x, top + i))) =
            make_float4(from[0], from[1], from[2], from[3]);
    }
  }
}
