// Adds up RULE over a breed or the patches. The words in capitals are filled in for each rule.
KERNEL void KERNEL_NAME(WORLD_PARAMETERS, GLOBAL long* tallies) {
  Tally tally;
  start_tally(&tally);
#if OF_PATCHES
  FOR_EACH_CELL (x, y, grid.width, grid.height) {
    World world = OPEN_WORLD(y * grid.width + x);
    tally_float(&tally, checked_value(&world, RULE(cell_at(x, y), &world), fault_bad_value, FIRST_LINE));
    close_world(&world, fault, -1, 0, cell_at(x, y));
  }
#else
  FOR_EACH_CELL (index, row, pass.count, 1) {
    rule_BREED self = load_BREED(bodies, state, index);
    World world = OPEN_WORLD(self.body.id);
    tally_float(&tally, checked_value(&world, RULE(&self, &world), fault_bad_value, FIRST_LINE));
    close_world(&world, fault, number_of_BREED, self.body.id, cell_of(self.body));
  }
#endif
  store_tally(&tally, tallies);
}
