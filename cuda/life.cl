// The twin of sim/life/step.cl that takes GENERATIONS generations a launch, all in registers.
//
// A lane walks down one column of blocks. Each row that it reads passes through a chain of stages, one for
// each generation. A stage keeps the two rows before, and hands on the next generation of the middle one.
// Cells from the columns on either side come from the neighbouring lanes. The warp's two outer lanes have no
// such neighbour, so their cells go wrong from the outside in, one a generation, and they write nothing.
//
// The board is cut into bands of `rows` rows, which are laid end to end with their spare blocks between them.
// Warps take 30 columns each from that one line, so that none is left part empty at the end of a row.

#include "sim/life/states.cl"

#define WHOLE_WARP 0xFFFFFFFFu

KERNEL void step_in_registers(GLOBAL const Block* RESTRICT now, GLOBAL Block* RESTRICT next, Layout layout,
                              int rows) {
  uint lane = global_x() % 32, slot = global_x() / 32 * 30 + lane;
  int column = slot % (layout.blocks + 2) - 1, top = slot / (layout.blocks + 2) * rows;
  bool writes = lane > 0 && lane < 31 && column >= 0 && column < layout.blocks && top < layout.height;
  uint rows_to_write = writes ? min(rows, layout.height - top) : 0;
  int source_column = column_for_step(layout, column);
  int source_row = ((top - GENERATIONS) % layout.height + layout.height) % layout.height;

  // A dead edge is cleared after every generation. Bit n of `rows_inside` is for the row read n rows ago.
  Block inside = layout.wraps_x ? same_words(~0u) : cells_on_board(layout, column);
  uint rows_inside = 0;

  Row above[GENERATIONS] = {}, middle[GENERATIONS] = {};
  States held[GENERATIONS] = {};
  States coming = states_at(now, layout, source_column, source_row);
  // The row that leaves the chain is 2 * GENERATIONS behind `done`, counting the rows read above the band.
  for (int done = -2 * GENERATIONS; done < rows;) {
    // Rows move up through the stages' registers in cycles of two and three, so six turns need no copies.
    UNROLL
    for (int turn = 0; turn < TURNS; ++turn, ++done) {
      States states = coming;
      source_row = source_row + 1 == layout.height ? 0 : source_row + 1;
      coming = states_at(now, layout, source_column, source_row);
      if (HAS_DEAD_EDGES) {
        rows_inside = 2 * rows_inside + (layout.wraps_y || (uint)(top + done + GENERATIONS) < layout.height);
        if ((rows_inside & 1) == 0) states = {};
      }
      UNROLL
      for (int stage = 0; stage < GENERATIONS; ++stage) {
        Block alive = states.planes[0];
        Row below =
            row_of(__shfl_up_sync(WHOLE_WARP, alive.w, 1), alive, __shfl_down_sync(WHOLE_WARP, alive.x, 1));
        States older = held[stage];
        held[stage] = states;
        states = next_states(older, above[stage], middle[stage], below, stage % 2 == 1);
        if (HAS_DEAD_EDGES) {
          Block row_is_inside = same_words((int)(rows_inside << (30 - stage)) >> 31);
          states.planes[0] = gate(0x80, states.planes[0], inside, row_is_inside);
        }
        above[stage] = middle[stage];
        middle[stage] = below;
      }
      if ((uint)done < rows_to_write) store_states(next, layout, column, top + done, states);
    }
  }
}
