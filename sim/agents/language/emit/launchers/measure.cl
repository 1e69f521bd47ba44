// Adds up RULE over a breed or the patches. The words in capitals are filled in for each rule.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL long* tallies VIEW_PARAMETERS) {
  Tally tally;
  start_tally(&tally);
  if (launch.first > 0) resume_sum(&tally, tallies);
#if OF_PATCHES
  FOR_EACH_CELL (x, row, grid.width, launch.count) {
    uint y = launch.first + row;
    OPEN_WORLD(y * grid.width + x, -1, 0);
    OPEN_VIEWS;
    tally_float(&tally,
                checked_value(&world, RULE(&world, cell_at(x, y), &world), fault_bad_value, FIRST_LINE));
    close_world(&world, faults_of_measures, RULE_NUMBER, y * grid.width + x, cell_at(x, y));
  }
#else
  FOR_EACH_CELL (place, row, launch.count, 1) {
    uint index = launch.first + place;
    BREED self = load_BREED(bodies, state, index);
    OPEN_WORLD(self.body.id, number_of_BREED, index);
    OPEN_VIEWS;
    tally_float(&tally, checked_value(&world, RULE(&world, &self, &world), fault_bad_value, FIRST_LINE));
    close_world(&world, faults_of_measures, RULE_NUMBER, self.body.id, cell_of(self.body));
  }
#endif
  store_tally(&tally, tallies);
}
