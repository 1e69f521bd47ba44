// Runs RULE for each patch. launcher.cpp fills in the names in capitals.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS MORE_PARAMETERS) {
  if (global_x() >= grid.width || global_y() >= launch.count) return;
  Cell cell = cell_at(global_x(), launch.first + global_y());
  OPEN_WORLD((uint)cell.y * grid.width + cell.x, -1, 0);
  OPEN_MORE;
  world.own = cell;
  world.sets_fields = SETS_FIELDS;
#if BUILDS_WALLS
  walls[index_of(grid, cell)] = RULE(&world, cell);
#else
  for (int field = 0; SETS_FIELDS && field < FIELD_COUNT; ++field) {
    size_t index = plane_start(grid, field) + index_of(grid, cell);
    next_fields[index] = fields[index];
  }
  RULE(&world, cell);
#endif
  close_world(&world, faults_of_run, cell);
}
