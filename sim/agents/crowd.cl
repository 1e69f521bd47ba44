// Sorts a breed into bins for the rules that look at it, and carries out what they did to it.

#include "sim/agents/free_ids.cl"
#include "sim/agents/wide_sums.cl"

FUNCTION uint bin_of(Body body, Bins bins) {
  return (body.y >> 16 >> bins.shift) * bins.across + (body.x >> 16 >> bins.shift);
}

// `turns` gets the order in which the agents happened to reach their bins.
KERNEL void count_bins(GLOBAL const uint4* bodies, Bins bins, GLOBAL uint* counts, GLOBAL uint* turns) {
  if (global_x() < bins.count)
    turns[global_x()] = atomic_add(counts + bin_of(load_body(bodies, global_x()), bins), 1u);
}

KERNEL void list_ids(GLOBAL const uint4* bodies, Bins bins, GLOBAL const uint* starts,
                     GLOBAL const uint* turns, GLOBAL uint* ids) {
  if (global_x() >= bins.count) return;
  Body body = load_body(bodies, global_x());
  ids[starts[bin_of(body, bins)] + turns[global_x()]] = body.id;
}

// An agent's place in its bin is the number of lower ids there.
KERNEL void deal_to_bins(GLOBAL const uint4* RESTRICT bodies, GLOBAL const uint* RESTRICT state, uint words,
                         Bins bins, GLOBAL const uint* RESTRICT starts, GLOBAL const uint* RESTRICT ids,
                         GLOBAL uint4* RESTRICT sorted_bodies, GLOBAL uint* RESTRICT sorted_state) {
  if (global_x() >= bins.count) return;
  Body body = load_body(bodies, global_x());
  uint bin = bin_of(body, bins), to = starts[bin], end = starts[bin + 1];
  for (uint other = to; other < end; ++other) to += ids[other] < body.id;
  store_body(sorted_bodies, to, body);
  copy_state(sorted_state, to, state, global_x(), words);
}

// A claim on an agent is (its slot, its breed, claim_made_on_agent, the bid), and the highest bid wins.
KERNEL void judge_agent_claims(GLOBAL uint4* claims, uint count, int breed, GLOBAL const uint* bids) {
  if (global_x() >= count) return;
  uint4 claim = claims[global_x()];
  if (claim.z != claim_made_on_agent || claim.y != breed) return;
  claim.z = bids[claim.x] == claim.w ? claim_won : claim_lost;
  claims[global_x()] = claim;
}

KERNEL void deliver_gifts(GLOBAL uint* state, uint count, uint words, GLOBAL const uint* kinds,
                          GLOBAL uint* gifts) {
  if (global_x() >= count) return;
  for (uint word = 0; word < words; ++word) {
    size_t index = (size_t)global_x() * words + word;
    state[index] = word_plus(state[index], kinds[word], (int)gifts[2 * index + 1], gifts[2 * index]);
  }
}
