// Runs RULE for the agents of a breed on a CPU, several in each vector. launcher.cpp fills in the names in
// capitals.
//
// A work item takes a run of agents in two loops. The first runs the rule. With IN_LANES, the runtime has no
// branch that cannot become a mask, and only notes deposits, so the device's compiler can vectorise that
// loop. The second does what needs atomic operations, for one agent at a time. The world has no walls inside
// it.

KERNEL void KERNEL_NAME(WORLD_PARAMETERS MORE_PARAMETERS) {
  uint first = launch.first + global_x() * agents_in_a_run;
  int count = min((int)agents_in_a_run, (int)(launch.first + launch.count - first));
  grid.has_walls = 0;
  uint x[agents_in_a_run], y[agents_in_a_run], heading[agents_in_a_run], ids[agents_in_a_run];
  uint fault[agents_in_a_run], nan_site[agents_in_a_run];
  uint sites[DEPOSITS][agents_in_a_run], faults_before[DEPOSITS][agents_in_a_run];
  int targets[DEPOSITS][agents_in_a_run], columns[DEPOSITS][agents_in_a_run], rows[DEPOSITS][agents_in_a_run];
  float drops[DEPOSITS][agents_in_a_run];
  for (int i = 0; i < count; ++i) {
    Body body = load_body(bodies, first + i);
    x[i] = body.x, y[i] = body.y, heading[i] = body.heading, ids[i] = body.id;
    fetch_ahead(bodies, fields, deposits, grid, launch, first + i);
  }
#pragma clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)
  for (int i = 0; i < count; ++i) {
    AGENT self = LOAD_AGENT(bodies, state, first + i);
    self.body.x = x[i], self.body.y = y[i], self.body.heading = heading[i], self.body.id = ids[i];
    OPEN_WORLD(ids[i], BREED, first + i);
    OPEN_MORE;
    RULE(&world, &self);
    STORE_STATE(&world, state, first + i, self);
    x[i] = self.body.x, y[i] = self.body.y, heading[i] = self.body.heading;
    fault[i] = world.fault, nan_site[i] = world.nan_site;
    UNROLL
    for (int k = 0; k < DEPOSITS; ++k) {
      Deposit deposit = world.noted_deposits[k];
      sites[k][i] = deposit.site, faults_before[k][i] = deposit.fault_before, targets[k][i] = deposit.field;
      columns[k][i] = deposit.cell.x, rows[k][i] = deposit.cell.y, drops[k][i] = deposit.drops;
    }
  }
  for (int i = 0; i < count; ++i) {
    Body body = {x[i], y[i], heading[i], ids[i]};
    store_body(bodies, first + i, body);
    OPEN_WORLD(body.id, BREED, first + i);
    for (int k = 0; k < DEPOSITS && sites[k][i] != 0; ++k) {
      if (world.fault == 0) world.fault = faults_before[k][i];
      make_deposit(&world, targets[k][i], cell_at(columns[k][i], rows[k][i]), drops[k][i], sites[k][i]);
    }
    if (world.fault == 0) world.fault = fault[i];
    world.nan_site = nan_site[i];
    close_world(&world, faults_of_run, cell_of(body));
  }
}
