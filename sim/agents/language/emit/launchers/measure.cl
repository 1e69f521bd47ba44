// Tallies RULE over a breed or the patches. launcher.cpp fills in the names in capitals.
// The tally's hash counts the members. Some statistics also keep each member's value, as a sort key.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL long* tallies, GLOBAL uint* samples MORE_PARAMETERS) {
  Tally tally;
  start_tally(&tally);
  if (launch.first > 0) resume_tally(&tally, tallies);
  FOR_EACH_CELL (x, row, OF_PATCHES ? line_length(grid) : launch.count, OF_PATCHES ? launch.count : 1) {
#if OF_PATCHES
    Cell cell = cell_in_line(grid, x, launch.first + row);
    uint index = number_of(grid, cell);
    OPEN_WORLD(index, -1, 0);
    OPEN_MORE;
    float value = checked_value(&world, RULE(&world, cell), fault_bad_value, 0);
#else
    uint index = launch.first + x;
    AGENT self = LOAD_AGENT(bodies, state, index);
    OPEN_WORLD(self.body.id, BREED, index);
    OPEN_MORE;
    float value = checked_value(&world, RULE(&world, &self), fault_bad_value, 0);
    Cell cell = cell_of(self.body);
#endif
    if (!world.is_left_out) tally_float(&tally, value);
    tally.hash += !world.is_left_out;
    if (KEEPS_SAMPLES) samples[index] = world.is_left_out ? LEFT_OUT : key_of_float(value);
    close_world(&world, faults_of_measures, cell);
  }
  store_tally(&tally, tallies);
}
