// Runs RULE for each patch. The words in capitals are filled in for each rule.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS VIEW_PARAMETERS) {
  if (global_x() >= grid.width || global_y() >= launch.count) return;
  Cell cell = cell_at(global_x(), launch.first + global_y());
  OPEN_WORLD((uint)cell.y * grid.width + cell.x, -1, 0);
  OPEN_VIEWS;
  world.own = cell;
#if BUILDS_WALLS
  walls[index_of(grid, cell)] = RULE(&world, cell, &world);
#else
  for (int field = 0; SETS_FIELDS && field < FIELD_COUNT; ++field) {
    size_t index = plane_start(grid, field) + index_of(grid, cell);
    next_fields[index] = fields[index];
  }
  RULE(&world, cell, &world);
#endif
  close_world(&world, faults_of_run, RULE_NUMBER, (uint)cell.y * grid.width + cell.x, cell);
}
