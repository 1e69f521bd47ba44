// Births, and the removal of dead agents. Prefix sums over parents and over free ids pair each newborn with
// its id, so the ids do not depend on the order in which agents are stored or run.

#include "sim/agents/engine/free_ids.cl"
#include "sim/agents/engine/wide_sums.cl"

// Few agents hatch or die in a phase, so the slots of those that do are listed in `changed`, and the kernels
// that follow have a work item for each. The list is in `sum_slots` interleaved parts, so that they do not
// queue up at one counter.
#define CHANGED_AGENTS \
  GLOBAL const uint *life_events, GLOBAL const uint *changed, GLOBAL const uint *changed_totals

// The slot of this work item's agent, and its life events. Those are 0 if the item has no agent.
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
// there were. In a breed with one agent to a patch, each goes where its parent's request says.
KERNEL void hatch_agents(GLOBAL uint4* bodies, GLOBAL uint* state, uint words, GLOBAL const uint4* requests,
                         CHANGED_AGENTS, uint count, PARENTS, FREE_IDS) {
  uint2 parent = changed_agent(life_events, changed, changed_totals);
  uint offspring = parent.y % DIES_FLAG;
  if (offspring == 0) return;
  Body body = load_body(bodies, parent.x);
  if (requests != 0) move_as_requested(&body, requests[parent.x]);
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

// `born_before` holds, for each patch, the number of agents that sprout on the patches before it.
KERNEL void sprout_agents(GLOBAL uint4* bodies, GLOBAL uint* state, GLOBAL const uint* initial_state,
                          uint words, GLOBAL const uint* born_before, Grid grid, LaunchInfo launch,
                          FREE_IDS) {
  Cell cell = cell_in_line(grid, global_x(), global_y());
  if (!is_inside(grid, cell)) return;
  for (uint rank = born_before[index_of(grid, cell)]; rank < born_before[index_of(grid, cell) + 1]; ++rank) {
    Body body = body_on(cell, free_id(taken, free_before, length, rank));
    Random random = random_for(launch, body.id);
    face_at_random(&body, &random);
    store_body(bodies, launch.first + rank, body);
    copy_state(state, launch.first + rank, initial_state, 0, words);
  }
}

// The survivors beyond the new count fill the holes before it. Only the first `old_count` agents have life
// events. `counts` is how many holes there are, and how many have been filled. The dead give their ids back.
KERNEL void list_holes(GLOBAL const uint4* bodies, CHANGED_AGENTS, uint survivors, GLOBAL uint* holes,
                       GLOBAL uint* counts, GLOBAL uint* taken, uint words) {
  uint2 agent = changed_agent(life_events, changed, changed_totals);
  if (agent.y < DIES_FLAG) return;
  if (agent.x < survivors) holes[atomic_add(counts, 1u)] = agent.x;
  uint id = load_body(bodies, agent.x).id;
  if (id / 32 < words) atomic_add(taken + id / 32, -(1u << id % 32));
}

KERNEL void fill_holes(GLOBAL uint4* bodies, GLOBAL uint* state, uint words, GLOBAL const uint* life_events,
                       uint old_count, uint survivors, uint count, GLOBAL const uint* holes,
                       GLOBAL uint* counts) {
  uint from = survivors + global_x();
  if (from >= count || (from < old_count && life_events[from] >= DIES_FLAG)) return;
  uint to = holes[atomic_add(counts + 1, 1u)];
  store_body(bodies, to, load_body(bodies, from));
  copy_state(state, to, state, from, words);
}
