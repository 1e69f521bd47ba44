// Each membrane chooses the first rule that it can use, leaving evolutions aside.
//
// Only send-in makes membranes depend on one another, because children compete for their parent's objects. A
// child requests an object if its number is below the supply's cutoff. Where the requests exceed the supply,
// a binary search lowers the cutoff until they just fit, and all the children choose again. This is the
// deferred acceptance algorithm, so it gives the same result as serving the children one by one.

#include "sim/membranes/engine/common.cl"

#define SUPPLY_WORDS (sizeof(Supply) / sizeof(uint))

KERNEL void reset_supplies(uint count, uint column_count, GLOBAL const SupplyColumn* supply_columns,
                           GLOBAL const uchar* storage, GLOBAL Supply* supplies) {
  if (global_x() >= count) return;
  FIND_LAST(at, 0, column_count, supply_columns[at].first_supply, global_x())
  ulong available =
      count_at(storage, supply_columns[at].column, global_x() - supply_columns[at].first_supply);
  Supply supply = {(uint)min(available, (ulong)NO_INDEX), 0, 0, 0, available == 0 ? 0 : NO_INDEX, 0};
  supplies[global_x()] = supply;
}

// Chooses for the membranes at `depth`, or for all if that is NO_INDEX. `candidate_starts` has the first
// candidate for each label and charge, and `supply_starts` has the first supply of each column.
KERNEL void choose(Tiling tiling, uint depth, GLOBAL const Membrane* membranes, GLOBAL const uchar* charges,
                   GLOBAL const Table* tables, GLOBAL const Column* columns, GLOBAL const uchar* storage,
                   GLOBAL const uint* candidate_starts, GLOBAL const Candidate* candidates,
                   GLOBAL const uint* supply_starts, GLOBAL Supply* supplies, GLOBAL uint* choices,
                   GLOBAL uint* requests) {
  FOR_EACH_POSITION(position, tiling) {
    Membrane self = membranes[position];
    if (depth != NO_INDEX && self.depth != depth) continue;
    uint list = 3 * self.label + charge_index(charges[position]);
    uint choice = candidate_starts[list], end = charges[position] == 0 ? choice : candidate_starts[list + 1],
         request = NO_INDEX;
    for (; choice < end; ++choice) {
      uint kind = candidates[choice].kind;
      if (self.depth == 0 && kind != kind_send_out) continue;
      if (kind == kind_send_in) {
        Table table = tables[membranes[self.parent].label];
        uint column = column_of(columns, table, candidates[choice].object);
        if (column == NO_INDEX || supply_starts[column] == NO_INDEX) continue;
        uint supply = supply_starts[column] + self.parent - table.first;
        if (self.number >= supplies[supply].cutoff) continue;
        request = supply;
        break;
      }
      uint column = candidates[choice].column, row = position - tables[self.label].first;
      uint start = supply_starts[column];
      if (count_at(storage, columns[column], row) <= (start == NO_INDEX ? 0 : supplies[start + row].taken))
        continue;
      if (start != NO_INDEX && depth == NO_INDEX) supplies[start + row].reserved = 1;
      break;
    }
    choices[position] = choice < end ? choice : NO_INDEX;
    requests[position] = request;
  }
}

// Counts the requests for each supply. If `bit` is not 0, it counts only the children whose numbers are below
// the trial cutoff with that bit set.
KERNEL void count_requests(Tiling tiling, uint depth, uint bit, GLOBAL const Membrane* membranes,
                           GLOBAL const uint* requests, GLOBAL Supply* supplies) {
  Run run = {0, 0};
  FOR_EACH_POSITION(position, tiling) {
    if (depth != NO_INDEX && membranes[position].depth != depth) continue;
    uint request = requests[position];
    if (request == NO_INDEX || (bit != 0 && membranes[position].number >= (supplies[request].trial | bit)))
      continue;
    count_in_run(&run, request, &supplies->requested, SUPPLY_WORDS);
  }
  end_run(run, &supplies->requested, SUPPLY_WORDS);
}

// Runs after `count_requests` with the same `bit`. With 0, it detects a shortage. The other bits, from the
// highest down, are the steps of the binary search for a new cutoff.
KERNEL void update_cutoffs(uint count, uint bit, GLOBAL Supply* supplies, GLOBAL uint* is_short) {
  if (global_x() >= count) return;
  Supply supply = supplies[global_x()];
  if (bit == 0) {
    if (supply.requested > 0) supply.taken = supply.requested;
    if (supply.requested + supply.reserved > supply.available) atomic_or(is_short, 1u);
    supply.trial = 0;
  } else if (supply.requested <= supply.available) {
    supply.trial |= bit;
  }
  if (bit == 1 && supply.taken > supply.available) supply.cutoff = supply.trial;
  supply.requested = 0;
  supplies[global_x()] = supply;
}

// `counts` receives the skin's choice, followed by how many membranes chose each candidate.
KERNEL void count_choices(Tiling tiling, uint skin, GLOBAL const uint* choices,
                          GLOBAL const Candidate* candidates, GLOBAL uchar* kinds, GLOBAL uint* counts) {
  Run run = {0, 0};
  FOR_EACH_POSITION(position, tiling) {
    uint choice = choices[position];
    if (position == skin) counts[0] = choice;
    kinds[position] = choice == NO_INDEX ? 0 : candidates[choice].kind;
    if (choice != NO_INDEX) count_in_run(&run, choice, counts + 1, 1);
  }
  end_run(run, counts + 1, 1);
}

// Totals the objects that children have taken, for each supply column and each charge of the parent.
KERNEL void count_taken(uint count, uint column_count, GLOBAL const SupplyColumn* supply_columns,
                        GLOBAL const Supply* supplies, GLOBAL const uchar* charges, uint first_count,
                        GLOBAL uint* counts) {
  if (global_x() >= count || supplies[global_x()].taken == 0) return;
  FIND_LAST(at, 0, column_count, supply_columns[at].first_supply, global_x())
  uint charge = charges[supply_columns[at].first + global_x() - supply_columns[at].first_supply];
  atomic_add(counts + first_count + 3 * at + charge_index(charge), supplies[global_x()].taken);
}

KERNEL void consume_supplies(uint count, uint column_count, GLOBAL const SupplyColumn* supply_columns,
                             GLOBAL const Supply* supplies, GLOBAL uchar* storage) {
  if (global_x() >= count || supplies[global_x()].taken == 0) return;
  FIND_LAST(at, 0, column_count, supply_columns[at].first_supply, global_x())
  uint row = global_x() - supply_columns[at].first_supply;
  set_count(storage, supply_columns[at].column, row,
            count_at(storage, supply_columns[at].column, row) - supplies[global_x()].taken);
}

KERNEL void consume_own(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const uchar* kinds,
                        GLOBAL const uint* choices, GLOBAL const Candidate* candidates,
                        GLOBAL const Table* tables, GLOBAL const Column* columns, GLOBAL uchar* storage) {
  FOR_EACH_POSITION(position, tiling) {
    if (kinds[position] <= kind_send_in) continue;
    Column column = columns[candidates[choices[position]].column];
    uint row = position - tables[membranes[position].label].first;
    set_count(storage, column, row, count_at(storage, column, row) - 1);
  }
}
