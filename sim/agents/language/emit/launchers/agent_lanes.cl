// Runs RULE for the agents of a breed on a CPU, several in each vector. launcher.cpp fills in the names in
// capitals.
//
// A work item takes a run of agents in two loops. The first runs the rule. With IN_LANES, the runtime has no
// branch that cannot become a mask, and only notes deposits, so the device's compiler can vectorise that
// loop. The second does what needs atomic operations, for one agent at a time. The world has no walls inside
// it.

// Each word of the agents' bodies has an array of its own.
FUNCTION void put_in_lane(uint words[][agents_in_a_run], int i, Body body) {
  words[0][i] = body.x, words[1][i] = body.y, words[3][i] = body.id;
#if IN_3D
  words[2][i] = body.z, words[4][i] = bits_of(body.attitude.x), words[5][i] = bits_of(body.attitude.y);
  words[6][i] = bits_of(body.attitude.z), words[7][i] = bits_of(body.attitude.w);
#else
  words[2][i] = body.heading;
#endif
}

FUNCTION Body body_in_lane(uint words[][agents_in_a_run], int i) {
  Body body = {words[0][i], words[1][i], words[2][i], words[3][i]};
#if IN_3D
  Quat attitude = {float_from(words[4][i]), float_from(words[5][i]), float_from(words[6][i]),
                   float_from(words[7][i])};
  body.attitude = attitude;
#endif
  return body;
}

KERNEL void KERNEL_NAME(WORLD_PARAMETERS MORE_PARAMETERS) {
  uint first = launch.first + global_x() * agents_in_a_run;
  int count = min((int)agents_in_a_run, (int)(launch.first + launch.count - first));
  grid.has_walls = 0;
  enum { body_words = sizeof(Body) / sizeof(uint) };
  uint words[body_words][agents_in_a_run];
  uint fault[agents_in_a_run], nan_site[agents_in_a_run];
  uint sites[DEPOSITS][agents_in_a_run], faults_before[DEPOSITS][agents_in_a_run];
  int targets[DEPOSITS][agents_in_a_run], columns[DEPOSITS][agents_in_a_run], rows[DEPOSITS][agents_in_a_run],
      slices[DEPOSITS][agents_in_a_run];
  float drops[DEPOSITS][agents_in_a_run];
  for (int i = 0; i < count; ++i) {
    Body body = load_body(bodies, first + i);
    put_in_lane(words, i, body);
    fetch_ahead(bodies, fields, deposits, grid, launch, first + i);
  }
#pragma clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)
  for (int i = 0; i < count; ++i) {
    AGENT self = LOAD_AGENT(bodies, state, first + i);
    self.body = body_in_lane(words, i);
    OPEN_WORLD(self.body.id, BREED, first + i);
    OPEN_MORE;
    RULE(&world, &self);
    STORE_STATE(&world, state, first + i, self);
    put_in_lane(words, i, self.body);
    fault[i] = world.fault, nan_site[i] = world.nan_site;
    UNROLL
    for (int k = 0; k < DEPOSITS; ++k) {
      Deposit deposit = world.noted_deposits[k];
      sites[k][i] = deposit.site, faults_before[k][i] = deposit.fault_before, targets[k][i] = deposit.field;
      columns[k][i] = deposit.cell.x, rows[k][i] = deposit.cell.y, drops[k][i] = deposit.drops;
      if (IN_3D) slices[k][i] = Z_OF(deposit.cell);
    }
  }
  for (int i = 0; i < count; ++i) {
    Body body = body_in_lane(words, i);
    store_body(bodies, first + i, body);
    OPEN_WORLD(body.id, BREED, first + i);
    for (int k = 0; k < DEPOSITS && sites[k][i] != 0; ++k) {
      if (world.fault == 0) world.fault = faults_before[k][i];
      make_deposit(&world, targets[k][i], cell_in(columns[k][i], rows[k][i], IN_3D ? slices[k][i] : 0),
                   drops[k][i], sites[k][i]);
    }
    if (world.fault == 0) world.fault = fault[i];
    world.nan_site = nan_site[i];
    close_world(&world, faults_of_run, cell_of(body));
  }
}
