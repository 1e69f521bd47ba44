// Counting the agents on a patch, and picking one. These follow the chain of the patch's bin, which is much
// cheaper to make than a sorted breed. Its order differs from run to run, so nothing here may depend on it.

// A key is an agent's id and then its slot.
typedef struct {
  uint count;
  ulong least, most;
} Keys;

// Finds the agents on a patch that have a key from `low` to `high`. It leaves out the agent that asks.
FUNCTION Keys keys_on(World* w, int breed, Cell cell, ulong low, ulong high) {
  Keys keys = {0, high, low};
  BreedView seen = w->breed_views[breed];
  cell = wrapped(w->grid, cell);
  if (!is_inside(w->grid, cell)) return keys;
  for (uint slot = seen.starts[first_head(seen.bins) + bin_of(cell, seen.bins)] - 1; slot != NO_SLOT;
       slot = seen.starts[first_link(seen.bins) + slot] - 1) {
    Body body = load_body(seen.bodies, slot);
    ulong key = (ulong)body.id << 32 | slot;
    if (!is_same_cell(cell_of(body), cell) || key < low || key > high) continue;
    if (breed == w->own_breed && slot == w->own_slot) continue;
    keys.count += 1;
    keys.least = min(keys.least, key);
    keys.most = max(keys.most, key);
  }
  return keys;
}

// Picks a random rank in the order of the ids, and finds the agent of that rank by halving the range of keys.
FUNCTION uint random_slot_on(World* w, int breed, Cell cell) {
  Keys keys = keys_on(w, breed, cell, 0, ~(ulong)0);
  if (keys.count == 0) return NO_SLOT;
  uint place = 0;
  for (uint seen = 2; seen <= keys.count; ++seen) {
    if (random_below(&w->random, seen) == 0) place = seen - 1;
  }
  while (place > 0 && place < keys.count - 1) {
    ulong middle = keys.least + (keys.most - keys.least) / 2;
    Keys lower = keys_on(w, breed, cell, keys.least, middle);
    keys = place < lower.count ? lower : keys_on(w, breed, cell, middle + 1, keys.most);
    if (place >= lower.count) place -= lower.count;
  }
  return (uint)(place == 0 ? keys.least : keys.most);
}

FUNCTION int count_on(World* w, int breed, Cell cell) {
  return (int)keys_on(w, breed, cell, 0, ~(ulong)0).count;
}
