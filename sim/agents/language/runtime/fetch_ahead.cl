// A CPU takes agents one after another, and would wait for each one's cells to come from memory. They are
// sorted by tile, row by row, so it is known roughly what will be needed soon. A wrong guess does no harm.

#include "sim/agents/engine/body.cl"

FUNCTION void fetch_ahead(GLOBAL const uint4* bodies, GLOBAL const float* fields, GLOBAL const int* deposits,
                          Grid grid, LaunchInfo launch, uint index) {
  if (!ON_CPU || index + 8 >= launch.population) return;
  size_t soon = index_of(grid, cell_of(load_body(bodies, index + 8)));
  // In a volume, what an agent senses lies in too many rows to guess.
  // Between them, the agents of a tile cover an area a few rows of tiles further down.
  size_t later = IN_3D ? soon : soon + (24 + index % 8) * grid.pitch + index / 8 % 4 * 16 - 24;
  for (int field = 0; field < FIELD_COUNT && field < 4; ++field) {
    fetch_for_later(fields + plane_start(grid, field) + later);
    if (deposit_plane_of(field) >= 0)
      fetch_for_writing(deposits + plane_start(grid, deposit_plane_of(field)) + soon);
  }
}
