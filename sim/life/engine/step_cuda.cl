// The twin of sim/life/engine/step.cl that takes GENERATIONS generations a launch, all in registers.
//
// A lane walks down one column of blocks. Each row that it reads passes through a chain of stages, one for
// each generation. A stage keeps the two rows before, and hands on the next generation of the middle one.
// Cells from the columns on either side come from the neighbouring lanes. The warp's two outer lanes have no
// such neighbour, so their cells go wrong from the outside in, one a generation, and they write nothing.
//
// The board is cut into bands of `rows` rows, which are laid end to end with their spare blocks between them.
// Warps take 30 columns each from that one line, so that none is left part empty at the end of a row.

#include "sim/life/engine/states.cl"

#define WHOLE_WARP 0xFFFFFFFFu

// Multiplying by 0 or 1 clears cells beyond a dead edge for nothing, as it runs beside the logic unit, which
// is the one that limits the kernel. Where the edge cuts a block, only the first cell past it needs clearing.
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
  uint is_inside[GENERATIONS + 1] = {};  // For the row that was read so many rows ago.

  Row above[GENERATIONS] = {}, middle[GENERATIONS] = {};
  States held[GENERATIONS] = {}, coming;
  const auto read_a_row = [&] {
    UNROLL
    for (int plane = 0; plane < PLANES; ++plane) {
      const Block* column_top = source + plane * plane_size;
      coming.planes[plane] = column_top[(size_t)source_row * pitch];
      // There are no registers to read further ahead, and too few warps to hide the wait for memory.
      asm volatile("prefetch.global.L2 [%0];" ::"l"(column_top +
                                                    (size_t)min(source_row + 3, layout.height - 1) * pitch));
    }
    source_row = source_row + 1 == layout.height ? 0 : source_row + 1;
  };
  read_a_row();
  // `done` is the row of the band that leaves the chain. The first rows to do so are not yet right.
  for (int done = -2 * GENERATIONS; done < rows;) {
    // Rows move through a stage's registers in cycles of two and three, so six turns need no copies.
    UNROLL
    for (int turn = 0; turn < TURNS; ++turn, ++done) {
      States states = coming;
      read_a_row();
      if (HAS_DEAD_EDGES) {
        UNROLL
        for (int age = GENERATIONS; age > 0; --age) is_inside[age] = is_inside[age - 1];
        is_inside[0] =
            layout.wraps_y || (uint)(top + done + GENERATIONS) < layout.height ? column_is_inside : 0;
        asm("" : "+r"(is_inside[0]));  // A compiler that knew it for 0 or 1 would choose, and not multiply.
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
