// Sorts or chains a breed into bins for the rules that look at it, and carries out what they did to it.

#include "sim/agents/engine/bins.cl"
#include "sim/agents/engine/free_ids.cl"
#include "sim/agents/engine/wide_sums.cl"

// The order of a chain is left to chance.
KERNEL void chain_bins(GLOBAL const uint4* bodies, Bins bins, GLOBAL uint* starts) {
  if (global_x() >= bins.count) return;
  uint bin = bin_of(cell_of(load_body(bodies, global_x())), bins);
  starts[first_link(bins) + global_x()] = atomic_xchg(starts + first_head(bins) + bin, global_x() + 1);
}

// Each agent is compared with all the others of its group, which is usually its bin. If any bin is crowded,
// each is split by id into as many groups as it has agents. `id_limit` is 0 unless that is so.
FUNCTION uint group_of(Body body, Bins bins, GLOBAL const uint* starts, uint id_limit) {
  uint bin = bin_of(cell_of(body), bins);
  return id_limit == 0 ? bin
                       : starts[bin] + (uint)((ulong)body.id * (starts[bin + 1] - starts[bin]) / id_limit);
}

// `turns` gets the order in which the agents happened to reach their groups.
KERNEL void count_groups(GLOBAL const uint4* bodies, Bins bins, GLOBAL const uint* starts, uint id_limit,
                         GLOBAL uint* counts, GLOBAL uint* turns, GLOBAL uint* is_crowded) {
  if (global_x() >= bins.count) return;
  uint turn = atomic_add(counts + group_of(load_body(bodies, global_x()), bins, starts, id_limit), 1u);
  turns[global_x()] = turn;
  if (turn == 256) atomic_or(is_crowded, 1u);
}

KERNEL void list_ids(GLOBAL const uint4* bodies, Bins bins, GLOBAL const uint* starts, uint id_limit,
                     GLOBAL const uint* groups, GLOBAL const uint* turns, GLOBAL uint* ids) {
  if (global_x() >= bins.count) return;
  Body body = load_body(bodies, global_x());
  ids[groups[group_of(body, bins, starts, id_limit)] + turns[global_x()]] = body.id;
}

// An agent's place in its group is the number of lower ids there.
KERNEL void scatter_to_bins(GLOBAL const uint4* RESTRICT bodies, GLOBAL const uint* RESTRICT state, uint words,
                         Bins bins, GLOBAL const uint* starts, uint id_limit, GLOBAL const uint* groups,
                         GLOBAL const uint* RESTRICT ids, GLOBAL uint4* RESTRICT sorted_bodies,
                         GLOBAL uint* RESTRICT sorted_state) {
  if (global_x() >= bins.count) return;
  Body body = load_body(bodies, global_x());
  uint group = group_of(body, bins, starts, id_limit), to = groups[group], end = groups[group + 1];
  for (uint other = to; other < end; ++other) to += ids[other] < body.id;
  store_body(sorted_bodies, to, body);
  copy_state(sorted_state, to, state, global_x(), words);
}

// A claim on an agent is (its slot, its breed, claim_made_on_agent, the bid), and the highest bid wins.
KERNEL void resolve_agent_claims(GLOBAL uint4* claims, uint count, int breed, GLOBAL const uint* bids) {
  if (global_x() >= count) return;
  uint4 claim = claims[global_x()];
  if (claim.z != claim_made_on_agent || claim.y != breed) return;
  claim.z = bids[claim.x] == claim.w ? claim_won : claim_lost;
  claims[global_x()] = claim;
}

KERNEL void deliver_gifts(GLOBAL uint* state, uint count, uint words, GLOBAL const uint* types,
                          GLOBAL uint* gifts) {
  if (global_x() >= count) return;
  for (uint word = 0; word < words; ++word) {
    size_t index = (size_t)global_x() * words + word;
    state[index] = word_plus(state[index], types[word], (int)gifts[2 * index + 1], gifts[2 * index]);
  }
}
