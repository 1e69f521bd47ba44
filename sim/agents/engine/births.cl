// New agents, and the removal of dead ones. Prefix sums over parents and over free ids pair each newborn with
// its id, so the ids do not depend on the order in which agents are stored or run.

#include "sim/agents/engine/free_ids.cl"
#include "sim/agents/engine/wide_sums.cl"

// `taken` has `words` words. An id beyond them is too high to be given out again, so it needs no bit.
KERNEL void mark_taken_ids(GLOBAL const uint4* bodies, uint first, uint count, GLOBAL uint* taken,
                           uint words) {
  if (first + global_x() >= count) return;
  uint id = load_body(bodies, first + global_x()).id;
  if (id / 32 < words) atomic_add(taken + id / 32, 1u << id % 32);
}

KERNEL void count_free_ids(GLOBAL const uint* taken, GLOBAL uint* counts, uint length) {
  if (global_x() < length) counts[global_x()] = popcount(~taken[global_x()]);
}

// New agents face any way, from a random place. One that has drawn a wall 64 times is left there, and sets
// `any_in_wall`.
KERNEL void create_agents(GLOBAL uint4* bodies, GLOBAL uint* state, GLOBAL const uint* initial_state,
                          uint words, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch, FREE_IDS,
                          GLOBAL uint* any_in_wall) {
  if (global_x() >= launch.count) return;
  Body body = {0, 0, 0, free_id(taken, free_before, length, global_x())};
  Random random = random_for(launch, body.id);
  body.heading = random_bits(&random);
  for (int tries = 0; tries < 64; ++tries) {
    body.x = (uint)(((ulong)random_bits(&random) * grid.width) >> 16);
    body.y = (uint)(((ulong)random_bits(&random) * grid.height) >> 16);
    if (!is_solid(grid, walls, cell_of(body))) break;
    if (tries == 63) atomic_or(any_in_wall, 1u);
  }
  store_body(bodies, launch.first + global_x(), body);
  copy_state(state, launch.first + global_x(), initial_state, 0, words);
}

// Those that were left in walls draw one of the open patches by its rank. The cells are numbered row by row,
// and `open_before` is the prefix sum of the open ones in each span.

FUNCTION Cell numbered_cell(Grid grid, ulong number) {
  return cell_at((int)(number % grid.width), (int)(number / grid.width));
}

KERNEL void count_open_patches(GLOBAL const uchar* walls, Grid grid, uint spans, GLOBAL uint* counts) {
  if (global_x() >= spans) return;
  uint count = 0;
  for (int i = 0; i < open_span; ++i)
    count += !is_solid(grid, walls, numbered_cell(grid, (ulong)global_x() * open_span + i));
  counts[global_x()] = count;
}

KERNEL void move_out_of_walls(GLOBAL uint4* bodies, GLOBAL const uchar* walls, Grid grid, LaunchInfo launch,
                              uint spans, GLOBAL const uint* open_before) {
  if (global_x() >= launch.count) return;
  Body body = load_body(bodies, launch.first + global_x());
  if (!is_solid(grid, walls, cell_of(body))) return;
  Random random = random_for(launch, body.id);
  uint rank = random_below(&random, open_before[spans]), span = last_at_most(open_before, spans, rank);
  Cell cell;
  for (ulong number = (ulong)span * open_span, seen = open_before[span]; seen <= rank; ++number) {
    cell = numbered_cell(grid, number);
    seen += !is_solid(grid, walls, cell);
  }
  body.x = (uint)cell.x << 16 | (body.x & 0xFFFF);
  body.y = (uint)cell.y << 16 | (body.y & 0xFFFF);
  store_body(bodies, launch.first + global_x(), body);
}

// Few agents hatch or die in a phase, so those are listed, and the kernels that follow have a work item for
// each. The list is in `sum_slots` interleaved parts, so that they do not queue up at one counter.
#define CHANGED_AGENTS GLOBAL const uint *life_events, GLOBAL const uint *changed, GLOBAL const uint *changed_totals

// This work item's agent and its fate, which is 0 if it has none.
FUNCTION uint2 changed_agent(CHANGED_AGENTS) {
  uint turn = global_x() / sum_slots;
  if (turn >= changed_totals[4 * (global_x() % sum_slots) + 3]) return make_uint2(0, 0);
  return make_uint2(changed[global_x()], life_events[changed[global_x()]]);
}

// The ids are cut into `runs` runs of 2^shift each. `births` has the births of each run,
// and then the head of a chain of each run's parents, which goes on in `links`. A link is a slot plus 1.
#define PARENTS GLOBAL uint *births, uint runs, uint shift, GLOBAL uint *links

// Each part of `totals` is the births as a wide sum, the deaths, and the length of that part of the list.
KERNEL void count_life_events(GLOBAL const uint4* bodies, GLOBAL const uint* life_events, uint count, PARENTS,
                        GLOBAL uint* totals, GLOBAL uint* changed) {
  uint events = global_x() < count ? life_events[global_x()] : 0;
  if (events == 0) return;
  uint part = global_x() / changed_run % sum_slots;
  GLOBAL uint* total = totals + 4 * part;
  changed[atomic_add(total + 3, 1u) * sum_slots + part] = global_x();
  if (events >= DIES_FLAG) atomic_add(total + 2, 1u);
  if (events % DIES_FLAG == 0) return;
  uint run = load_body(bodies, global_x()).id >> shift;
  atomic_add(births + run, events % DIES_FLAG);
  links[global_x()] = atomic_xchg(births + runs + run, global_x() + 1);
  add_wide(total, events % DIES_FLAG);
}

KERNEL void count_sprouts(GLOBAL const uint* sprouts, uint count, GLOBAL uint* totals) {
  if (global_x() < count) add_wide(totals + 4 * (group_x() % sum_slots), sprouts[global_x()]);
}

// By now `births` holds the births before each run. The newborns are stored after the `count` agents that
// there were.
KERNEL void hatch_agents(GLOBAL uint4* bodies, GLOBAL uint* state, uint words, CHANGED_AGENTS, uint count, PARENTS,
                         FREE_IDS) {
  uint2 parent = changed_agent(life_events, changed, changed_totals);
  uint offspring = parent.y % DIES_FLAG;
  if (offspring == 0) return;
  Body body = load_body(bodies, parent.x);
  uint run = body.id >> shift, rank = births[run];
  for (uint link = births[runs + run]; link != 0; link = links[link - 1]) {
    if (load_body(bodies, link - 1).id < body.id) rank += life_events[link - 1] % DIES_FLAG;
  }
  for (uint end = rank + offspring; rank < end; ++rank) {
    body.id = free_id(taken, free_before, length, rank);
    store_body(bodies, count + rank, body);
    copy_state(state, count + rank, state, parent.x, words);
  }
}

// `born_before` is by patch.
KERNEL void sprout_agents(GLOBAL uint4* bodies, GLOBAL uint* state, GLOBAL const uint* initial_state,
                          uint words, GLOBAL const uint* born_before, Grid grid, LaunchInfo launch, FREE_IDS) {
  Cell cell = cell_at(global_x(), global_y());
  if (!is_inside(grid, cell)) return;
  for (uint rank = born_before[index_of(grid, cell)]; rank < born_before[index_of(grid, cell) + 1]; ++rank) {
    Body body = body_on(cell, free_id(taken, free_before, length, rank));
    Random random = random_for(launch, body.id);
    body.heading = random_bits(&random);
    store_body(bodies, launch.first + rank, body);
    copy_state(state, launch.first + rank, initial_state, 0, words);
  }
}

// The survivors beyond the new count fill the holes before it. Only the first `judged` agents have a fate.
// `counts` is how many holes there are, and how many have been filled. The dead give their ids back.
KERNEL void list_holes(GLOBAL const uint4* bodies, CHANGED_AGENTS, uint survivors, GLOBAL uint* holes,
                       GLOBAL uint* counts, GLOBAL uint* taken, uint words) {
  uint2 agent = changed_agent(life_events, changed, changed_totals);
  if (agent.y < DIES_FLAG) return;
  if (agent.x < survivors) holes[atomic_add(counts, 1u)] = agent.x;
  uint id = load_body(bodies, agent.x).id;
  if (id / 32 < words) atomic_add(taken + id / 32, -(1u << id % 32));
}

KERNEL void fill_holes(GLOBAL uint4* bodies, GLOBAL uint* state, uint words, GLOBAL const uint* life_events,
                       uint judged, uint survivors, uint count, GLOBAL const uint* holes,
                       GLOBAL uint* counts) {
  uint from = survivors + global_x();
  if (from >= count || (from < judged && life_events[from] >= DIES_FLAG)) return;
  uint to = holes[atomic_add(counts + 1, 1u)];
  bodies[to] = bodies[from];
  copy_state(state, to, state, from, words);
}

// To set agents apart, the patches are shuffled, and the first that are open and empty get one each.

FUNCTION Cell shuffled_cell(Grid grid, LaunchInfo launch, uint number) {
  number = shuffle_up_to(number, (uint)grid.width * (uint)grid.height - 1, key_of(launch));
  return cell_at(number % grid.width, number / grid.width);
}

KERNEL void flag_free_patches(GLOBAL const uchar* walls, GLOBAL const uint* head_counts, Grid grid, LaunchInfo launch,
                              uint patches, GLOBAL uint* flags) {
  if (global_x() >= patches) return;
  Cell cell = shuffled_cell(grid, launch, global_x());
  flags[global_x()] = !is_solid(grid, walls, cell) && head_counts[index_of(grid, cell)] == 0;
}

KERNEL void set_apart(GLOBAL uint4* bodies, Grid grid, LaunchInfo launch, uint patches,
                      GLOBAL const uint* free_before) {
  if (global_x() >= patches) return;
  uint rank = free_before[global_x()];
  if (rank == free_before[global_x() + 1] || rank >= launch.count) return;
  Body old = load_body(bodies, launch.first + rank),
       body = body_on(shuffled_cell(grid, launch, global_x()), old.id);
  body.heading = old.heading;
  store_body(bodies, launch.first + rank, body);
}
