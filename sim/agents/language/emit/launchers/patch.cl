// Runs RULE for each patch. launcher.cpp fills in the names in capitals.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS MORE_PARAMETERS) {
  if (global_x() >= line_length(grid) || global_y() >= launch.count) return;
  Cell cell = cell_in_line(grid, global_x(), launch.first + global_y());
  OPEN_WORLD(number_of(grid, cell), -1, 0);
  OPEN_MORE;
  world.own = cell;
#if BUILDS_WALLS
  walls[index_of(grid, cell)] = RULE(&world, cell);
#else
  world.is_own_solid = is_solid(grid, walls, cell);
  world.holds_fields = SETS_FIELDS;
  // A rule that reads only its own patch's fields changes them in place, and then `next_fields` is the only
  // buffer.
  GLOBAL float* next = next_fields + index_of(grid, cell);
  float before[FIELD_COUNT + 1];
  UNROLL
  for (int field = 0; SETS_FIELDS && field < FIELD_COUNT; ++field) {
    size_t start = plane_start(grid, field);
    world.own_fields[field] = before[field] =
        READS_FIELDS ? fields[start + index_of(grid, cell)] : next[start];
  }
  RULE(&world, cell);
  UNROLL
  for (int field = 0; SETS_FIELDS && field < FIELD_COUNT; ++field) {
    if (READS_FIELDS || bits_of(world.own_fields[field]) != bits_of(before[field]))
      next[plane_start(grid, field)] = world.own_fields[field];
  }
#endif
  close_world(&world, faults_of_run, cell);
}
