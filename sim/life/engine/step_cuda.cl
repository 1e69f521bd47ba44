// The twin of step.cl for CUDA. A step is limited by memory bandwidth, so this kernel takes GENERATIONS
// generations in registers for each read and write of the board.
//
// Each lane walks down one column of blocks. Every row that it reads passes through a pipeline with one stage
// for each generation. A stage keeps its two previous rows, and passes on the next generation of the middle
// one. The cells to the left and right come from the neighbouring lanes. The two outer lanes of a warp lack
// one neighbour, so their cells go wrong from the outside in, by one cell a generation, and they write
// nothing.
//
// The board is cut into bands of `rows` rows. The columns of all the bands, padding included, are numbered as
// one sequence, and each warp writes 30 of them. So no warp is left part empty at the end of a band.

#include "sim/life/engine/states.cl"

#define WHOLE_WARP 0xFFFFFFFFu

// Clears the cells beyond a dead edge. The logic unit limits this kernel, and a multiplication by 0 or 1 runs
// on another unit, so it is free. Where the edge cuts a block, only the first cell past it needs clearing.
FUNCTION Block clear_outside(Block block, uint is_inside, uint cut) {
  uint words[4] = {block.x, block.y, block.z, block.w};
  UNROLL
  for (int i = 0; i < 4; ++i) words[i] = (i == CUT_WORD ? words[i] & cut : words[i]) * is_inside;
  return make_uint4(words[0], words[1], words[2], words[3]);
}

KERNEL void step_in_registers(GLOBAL const Block* RESTRICT now, GLOBAL Block* RESTRICT next, Layout layout,
                              int rows) {
  uint pitch = layout.blocks + 2;
  size_t plane_size = (size_t)pitch * layout.height;
  uint lane = global_x() % 32, slot = global_x() / 32 * 30 + lane;
  int column = slot % pitch - 1, top = slot / pitch * rows;
  bool is_on_board = column >= 0 && column < layout.blocks;
  uint rows_to_write = lane > 0 && lane < 31 && is_on_board ? within_int(layout.height - top, 0, rows) : 0;
  const Block* source = now + block_index(layout, 0, column_for_step(layout, column), 0);
  Block* target = next + block_index(layout, 0, column, top);
  uint source_row = ((top - GENERATIONS) % layout.height + layout.height) % layout.height;

  uint cut = column == layout.blocks - 1 ? ~(1u << layout.width % block_cells / 4) : ~0u;
  uint column_is_inside = layout.wraps_x | is_on_board;
  uint is_inside[GENERATIONS + 1] = {};  // Indexed by how many rows ago the row was read.

  Row above[GENERATIONS] = {}, middle[GENERATIONS] = {};
  States held[GENERATIONS] = {}, prefetched;
  const auto read_a_row = [&] {
    UNROLL
    for (int plane = 0; plane < PLANES; ++plane) {
      const Block* column_top = source + plane * plane_size;
      prefetched.planes[plane] = column_top[(size_t)source_row * pitch];
      // No registers are left for reading further ahead, and too few warps run to hide the memory's latency.
      asm volatile("prefetch.global.L2 [%0];" ::"l"(column_top +
                                                    (size_t)min(source_row + 3, layout.height - 1) * pitch));
    }
    source_row = source_row + 1 == layout.height ? 0 : source_row + 1;
  };
  read_a_row();
  // `done` is the row of the band that leaves the pipeline. It is negative while the pipeline fills.
  for (int done = -2 * GENERATIONS; done < rows;) {
    // Rows rotate through the registers with periods of two and three, so six unrolled rows need no copies.
    UNROLL
    for (int unrolled = 0; unrolled < UNROLLED_ROWS; ++unrolled, ++done) {
      States states = prefetched;
      read_a_row();
      if (HAS_DEAD_EDGES) {
        UNROLL
        for (int age = GENERATIONS; age > 0; --age) is_inside[age] = is_inside[age - 1];
        is_inside[0] =
            layout.wraps_y || (uint)(top + done + GENERATIONS) < layout.height ? column_is_inside : 0;
        // This hides that the value is 0 or 1, or the compiler would select and not multiply.
        asm("" : "+r"(is_inside[0]));
        states.planes[0] = clear_outside(states.planes[0], is_inside[0], cut);
      }
      UNROLL
      for (int stage = 0; stage < GENERATIONS; ++stage) {
        Block alive = states.planes[0];
        Row below =
            row_of(__shfl_up_sync(WHOLE_WARP, alive.w, 1), alive, __shfl_down_sync(WHOLE_WARP, alive.x, 1));
        States older = held[stage];
        held[stage] = states;
        states = next_states(older, above[stage], middle[stage], below, stage % 2 == 1);
        if (HAS_DEAD_EDGES) states.planes[0] = clear_outside(states.planes[0], is_inside[stage + 1], cut);
        above[stage] = middle[stage];
        middle[stage] = below;
      }
      UNROLL
      for (int plane = 0; plane < PLANES; ++plane) {
        if ((uint)done < rows_to_write)
          target[plane * plane_size + (size_t)(uint)done * pitch] = states.planes[plane];
      }
    }
  }
}
