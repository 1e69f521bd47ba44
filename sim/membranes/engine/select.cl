// Each membrane chooses the first rule that it can use, of those that are no evolution.
//
// Only send-in makes membranes depend on each other. A child asks for an object if its number is below the
// stock's cutoff. Where more ask than the parent has, the cutoff is lowered until they just fit, and all
// choose again. This is deferred acceptance, so it ends where serving them one by one would.

#include "sim/membranes/engine/common.cl"

#define STOCK_WORDS (sizeof(Stock) / sizeof(uint))

KERNEL void open_stocks(uint count, uint shop_count, GLOBAL const Shop* shops, GLOBAL const uchar* cells,
                        GLOBAL Stock* stocks) {
  if (global_x() >= count) return;
  FIND_LAST(at, 0, shop_count, shops[at].first_stock, global_x())
  ulong supply = count_at(cells, shops[at].column, global_x() - shops[at].first_stock);
  Stock stock = {(uint)min(supply, (ulong)NOTHING), 0, 0, 0, supply == 0 ? 0 : NOTHING, 0};
  stocks[global_x()] = stock;
}

// For the membranes at `depth`, or for all if that is NOTHING. `menus` has the first option for each label
// and charge, and `stock_starts` the first stock of each column.
KERNEL void choose(Tiling tiling, uint depth, GLOBAL const Membrane* membranes, GLOBAL const uchar* charges,
                   GLOBAL const Table* tables, GLOBAL const Column* columns, GLOBAL const uchar* cells,
                   GLOBAL const uint* menus, GLOBAL const Option* options, GLOBAL const uint* stock_starts,
                   GLOBAL Stock* stocks, GLOBAL uint* choices, GLOBAL uint* wishes) {
  FOR_EACH_POSITION(position, tiling) {
    Membrane self = membranes[position];
    if (depth != NOTHING && self.depth != depth) continue;
    uint menu = 3 * self.label + rank_of(charges[position]);
    uint choice = menus[menu], end = charges[position] == 0 ? choice : menus[menu + 1], wish = NOTHING;
    for (; choice < end; ++choice) {
      uint kind = options[choice].kind;
      if (self.depth == 0 && kind != does_send_out) continue;
      if (kind == does_send_in) {
        Table table = tables[membranes[self.parent].label];
        uint column = column_of(columns, table, options[choice].object);
        if (column == NOTHING || stock_starts[column] == NOTHING) continue;
        uint stock = stock_starts[column] + self.parent - table.first;
        if (self.number >= stocks[stock].cutoff) continue;
        wish = stock;
        break;
      }
      uint column = options[choice].column, row = position - tables[self.label].first;
      uint start = stock_starts[column];
      if (count_at(cells, columns[column], row) <= (start == NOTHING ? 0 : stocks[start + row].taken))
        continue;
      if (start != NOTHING && depth == NOTHING) stocks[start + row].kept = 1;
      break;
    }
    choices[position] = choice < end ? choice : NOTHING;
    wishes[position] = wish;
  }
}

// Counts the children that ask each stock: all if `bit` is 0, or else those below its trial cutoff with
// `bit`.
KERNEL void ask(Tiling tiling, uint depth, uint bit, GLOBAL const Membrane* membranes,
                GLOBAL const uint* wishes, GLOBAL Stock* stocks) {
  Run run = {0, 0};
  FOR_EACH_POSITION(position, tiling) {
    if (depth != NOTHING && membranes[position].depth != depth) continue;
    uint wish = wishes[position];
    if (wish == NOTHING || (bit != 0 && membranes[position].number >= (stocks[wish].trial | bit))) continue;
    count_in_run(&run, wish, &stocks->asked, STOCK_WORDS);
  }
  end_run(run, &stocks->asked, STOCK_WORDS);
}

// Follows `ask` with the same `bit`. The bits, from the highest down, settle the new cutoff of a short stock.
KERNEL void answer(uint count, uint bit, GLOBAL Stock* stocks, GLOBAL uint* is_short) {
  if (global_x() >= count) return;
  Stock stock = stocks[global_x()];
  if (bit == 0) {
    if (stock.asked > 0) stock.taken = stock.asked;
    if (stock.asked + stock.kept > stock.supply) atomic_or(is_short, 1u);
    stock.trial = 0;
  } else if (stock.asked <= stock.supply) {
    stock.trial |= bit;
  }
  if (bit == 1 && stock.taken > stock.supply) stock.cutoff = stock.trial;
  stock.asked = 0;
  stocks[global_x()] = stock;
}

// `counts` begins with the skin's choice, then has how many made each choice.
KERNEL void count_choices(Tiling tiling, uint skin, GLOBAL const uint* choices, GLOBAL const Option* options,
                          GLOBAL uchar* deeds, GLOBAL uint* counts) {
  Run run = {0, 0};
  FOR_EACH_POSITION(position, tiling) {
    uint choice = choices[position];
    if (position == skin) counts[0] = choice;
    deeds[position] = choice == NOTHING ? 0 : options[choice].kind;
    if (choice != NOTHING) count_in_run(&run, choice, counts + 1, 1);
  }
  end_run(run, counts + 1, 1);
}

// By shop, and by the charge of the parent.
KERNEL void count_taken(uint count, uint shop_count, GLOBAL const Shop* shops, GLOBAL const Stock* stocks,
                        GLOBAL const uchar* charges, uint first_count, GLOBAL uint* counts) {
  if (global_x() >= count || stocks[global_x()].taken == 0) return;
  FIND_LAST(at, 0, shop_count, shops[at].first_stock, global_x())
  uint charge = charges[shops[at].first + global_x() - shops[at].first_stock];
  atomic_add(counts + first_count + 3 * at + rank_of(charge), stocks[global_x()].taken);
}

KERNEL void spend_stocks(uint count, uint shop_count, GLOBAL const Shop* shops, GLOBAL const Stock* stocks,
                         GLOBAL uchar* cells) {
  if (global_x() >= count || stocks[global_x()].taken == 0) return;
  FIND_LAST(at, 0, shop_count, shops[at].first_stock, global_x())
  uint row = global_x() - shops[at].first_stock;
  set_count(cells, shops[at].column, row, count_at(cells, shops[at].column, row) - stocks[global_x()].taken);
}

KERNEL void spend_own(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const uchar* deeds,
                      GLOBAL const uint* choices, GLOBAL const Option* options, GLOBAL const Table* tables,
                      GLOBAL const Column* columns, GLOBAL uchar* cells) {
  FOR_EACH_POSITION(position, tiling) {
    if (deeds[position] <= does_send_in) continue;
    Column column = columns[options[choices[position]].column];
    uint row = position - tables[membranes[position].label].first;
    set_count(cells, column, row, count_at(cells, column, row) - 1);
  }
}
