// A step of a tissue, in the order of the kernels below. Objects that are on their way wait in `arrivals`, so
// that no rule can use them in the same step.
//
// The marks say, for each table, how many of its cells could divide, and then, for each side of each
// exchange, whether any cell has what it needs.

#include "sim/membranes/cooperative/run.cl"

// A cell's plan is one of these, or `plan_divides` plus the index of its rule.
enum { plan_idle, plan_exchanges, plan_newborn, plan_divides };

#define TISSUE_ARGUMENTS                                                                              \
  RUN_ARGUMENTS, GLOBAL const Exchange *exchanges, GLOBAL const uint *cell_tables, GLOBAL uint *rows, \
      GLOBAL uint *plans, GLOBAL ulong *arrivals, GLOBAL uint *logged_count, GLOBAL LoggedExchange *logged

#define BEGIN_TISSUE \
  BEGIN_RUN;         \
  Tissue tissue = {exchanges, rows, plans, arrivals, logged_count, logged}

#define BEGIN_CELL                                             \
  BEGIN_TISSUE;                                                \
  GLOBAL const CellTable* table = tables + cell_tables[thing]; \
  uint row = thing - table->first_cell;                        \
  if (AT(run.cells, thing).state == ABSENT) return

typedef struct {
  GLOBAL const Exchange* exchanges;
  GLOBAL uint* rows;
  GLOBAL uint* plans;
  GLOBAL ulong* arrivals;
  GLOBAL uint* logged_count;
  GLOBAL LoggedExchange* logged;
} Tissue;

FUNCTION uint count_index(GLOBAL const CellTable* table, uint slot, uint row) {
  return table->first_count + (slot - table->slots.first) * table->capacity + row;
}

FUNCTION GLOBAL uint* side_mark(Run run, uint exchange, uint side) {
  return &AT(run.marks, run.launch.tables + 2 * exchange + side);
}

// A side that needs nothing allows any number.
FUNCTION ulong times_for(Run run, GLOBAL const ExchangeSide* side, uint row) {
  ulong times = ~0ul;
  FOR_EACH(i, side->needs) {
    ulong held = AT(run.counts, count_index(run.tables + side->table, run.terms[i].slot, row));
    times = times_allowed(held, run.terms[i].count, times);
    if (times == 0) return 0;
  }
  return times;
}

FUNCTION void take_for(Run run, GLOBAL const ExchangeSide* side, uint row, ulong times) {
  FOR_EACH(i, side->needs)
  AT(run.counts, count_index(run.tables + side->table, run.terms[i].slot, row)) -= run.terms[i].count * times;
}

FUNCTION void give_for(Run run, GLOBAL ulong* list, GLOBAL const ExchangeSide* side, uint row, ulong times) {
  FOR_EACH(i, side->products)
  add_copies(run, &AT(list, count_index(run.tables + side->table, run.terms[i].slot, row)),
             run.terms[i].count, times);
}

FUNCTION int is_possible(Run run, Tissue tissue, uint exchange) {
  Span needs = tissue.exchanges[exchange].sides[1].needs;
  if (*side_mark(run, exchange, 0) == 0) return 0;
  return needs.first == needs.end || *side_mark(run, exchange, 1) != 0;
}

FUNCTION void use_exchange(Run run, Tissue tissue, uint exchange, uint row, uint other_row, ulong times) {
  LoggedExchange entry = {times, exchange, {0, 0}, 0};
  for (uint i = 0; i < 2; ++i) {
    GLOBAL const ExchangeSide* side = &tissue.exchanges[exchange].sides[i];
    uint own_row = i == 0 ? row : other_row, cell = run.tables[side->table].first_cell + own_row;
    take_for(run, side, own_row, times);
    give_for(run, tissue.arrivals, side, own_row, times);
    if (side->table != 0) atomic_max(&AT(tissue.plans, cell), (uint)plan_exchanges);
    entry.cells[i] = AT(run.cells, cell).number;
  }
  log_firing(run, exchange, times);
  if (!run.launch.is_logged || run.index != 0) return;
  uint place = atomic_add(tissue.logged_count, 1u);
  if (place < most_logged_exchanges) tissue.logged[place] = entry;
}

// Where the second side needs nothing, all goes to one of its cells.
FUNCTION void exchange_with_any(Run run, Tissue tissue, uint exchange, uint row, ulong times,
                                Random* random) {
  uint partners = AT(tissue.rows, tissue.exchanges[exchange].sides[1].table);
  use_exchange(run, tissue, exchange, row, partners > 1 ? random_below(random, partners) : 0, times);
}

// Chooses evenly among the rules whose first side the cell can meet, or returns ABSENT.
FUNCTION uint choose_rule(Run run, Tissue tissue, Span rules, uint row, Random* random) {
  uint chosen = ABSENT, found = 0;
  FOR_EACH(rule, rules) {
    if (times_for(run, &tissue.exchanges[rule].sides[0], row) == 0) continue;
    found += 1;
    if (found == 1 || random_below(random, found) + 1 == found) chosen = rule;
  }
  return chosen;
}

// These two end a step and begin the next, since they also tell whether the system has halted.
KERNEL void survey_cells(TISSUE_ARGUMENTS) {
  BEGIN_CELL;
  FOR_EACH(i, table->sides) {
    uint exchange = listed[i] / 2, side = listed[i] % 2;
    if (times_for(run, &exchanges[exchange].sides[side], row) > 0)
      atomic_or(side_mark(run, exchange, side), 1u);
  }
  FOR_EACH(rule, table->divisions) {
    if (times_for(run, &exchanges[rule].sides[0], row) == 0) continue;
    atomic_add(&AT(run.marks, cell_tables[thing]), 1u);
    note_activity(run);
    return;
  }
}

KERNEL void find_exchanges(TISSUE_ARGUMENTS) {
  BEGIN_TISSUE;
  if (is_possible(run, tissue, thing)) note_activity(run);
}

// Walks through the rows of a table in random order.
typedef struct {
  uint4 key;
  uint rows, turn, visited;
} Walk;

FUNCTION Walk start_walk(Random* random, uint rows) {
  Walk walk;
  walk.key.x = random_bits(random), walk.key.y = random_bits(random);
  walk.key.z = random_bits(random), walk.key.w = random_bits(random);
  walk.rows = rows, walk.turn = random_below(random, rows), walk.visited = 0;
  return walk;
}

// Stays at the first row from here on that can meet the side, and returns it. At the end it returns ABSENT.
FUNCTION uint next_able(Run run, GLOBAL const ExchangeSide* side, Walk* walk) {
  for (; walk->visited < walk->rows; walk->visited += 1) {
    uint row = (shuffle_up_to(walk->visited, walk->rows - 1, walk->key) + walk->turn) % walk->rows;
    if (times_for(run, side, row) > 0) return row;
  }
  return ABSENT;
}

// The rules of a shared component take all they can, in random order. Each pairs off the cells that can use
// it.
KERNEL void exchange_between_cells(TISSUE_ARGUMENTS) {
  BEGIN_TISSUE;
  Span component = components[thing];
  uint end = component.first;
  FOR_EACH(exchange, component) {
    if (is_possible(run, tissue, exchange)) AT(run.order, end++) = exchange;
  }
  Random random = random_for(run, 0x80000000u | thing);
  for (uint next = component.first; next < end; ++next) {
    uint exchange = draw_from_order(run, &random, next, end);
    GLOBAL const ExchangeSide* sides = exchanges[exchange].sides;
    Walk walk = start_walk(&random, AT(tissue.rows, sides[0].table));
    Walk other_walk = start_walk(&random, AT(tissue.rows, sides[1].table));
    for (uint row = next_able(run, sides, &walk); row != ABSENT; row = next_able(run, sides, &walk)) {
      ulong times = times_for(run, sides, row);
      if (sides[1].needs.first == sides[1].needs.end) {
        exchange_with_any(run, tissue, exchange, row, times, &random);
        continue;
      }
      uint other_row = next_able(run, sides + 1, &other_walk);
      if (other_row == ABSENT) break;
      ulong other_times = times_for(run, sides + 1, other_row);
      use_exchange(run, tissue, exchange, row, other_row, other_times < times ? other_times : times);
    }
  }
}

// The other rules take objects from one cell alone, so all cells use them at once.
KERNEL void exchange_from_cells(TISSUE_ARGUMENTS) {
  BEGIN_CELL;
  Random random = random_for(run, AT(run.cells, thing).number);
  FOR_EACH(i, table->components) {
    for (uint exchange = choose_rule(run, tissue, components[i], row, &random); exchange != ABSENT;
         exchange = choose_rule(run, tissue, components[i], row, &random))
      exchange_with_any(run, tissue, exchange, row, times_for(run, exchanges[exchange].sides, row), &random);
  }
}

KERNEL void choose_divisions(TISSUE_ARGUMENTS) {
  BEGIN_CELL;
  if (AT(tissue.plans, thing) != plan_idle) return;
  Random random = random_for(run, 0x40000000u | AT(run.cells, thing).number);
  uint rule = choose_rule(run, tissue, table->divisions, row, &random);
  if (rule != ABSENT) AT(tissue.plans, thing) = plan_divides + rule;
}

// Gives each second daughter the next row and the next number, and tells her mother that row.
KERNEL void number_daughters(TISSUE_ARGUMENTS, GLOBAL uint* daughter_rows) {
  BEGIN_TISSUE;
  uint number = run.record->cells;
  for (uint table = 0; table < launch.tables; ++table) {
    if (AT(run.marks, table) == 0) continue;
    uint first = tables[table].first_cell, mothers = AT(tissue.rows, table), next = mothers;
    for (uint cell = first; cell < first + mothers; ++cell) {
      if (AT(tissue.plans, cell) < plan_divides) continue;
      CellRecord daughter = {AT(run.cells, cell).number << state_shift, number++};
      AT(run.cells, first + next) = daughter;
      AT(tissue.plans, first + next) = plan_newborn;
      AT(daughter_rows, cell) = next++;
    }
    AT(tissue.rows, table) = next;
  }
  if (number == run.record->cells) return;
  run.record->cells_before = run.record->cells;
  run.record->cells = number;
  run.record->reshapes += 1;
}

KERNEL void finish_cells(TISSUE_ARGUMENTS, GLOBAL uint* daughter_rows, GLOBAL const uchar* heirs) {
  BEGIN_CELL;
  uint plan = AT(tissue.plans, thing);
  AT(tissue.plans, thing) = plan_idle;
  if (plan == plan_exchanges || thing == 0) {
    FOR_EACH(slot, table->slots) {
      uint index = count_index(table, slot, row);
      if (AT(tissue.arrivals, index) == 0) continue;
      add_copies(run, &AT(run.counts, index), AT(tissue.arrivals, index), 1);
      AT(tissue.arrivals, index) = 0;
    }
  }
  if (plan < plan_divides) return;
  GLOBAL const ExchangeSide* sides = exchanges[plan - plan_divides].sides;
  uint daughter = AT(daughter_rows, thing);
  take_for(run, sides, row, 1);
  FOR_EACH(slot, table->slots) {
    ulong held = AT(run.counts, count_index(table, slot, row));
    if (held == 0) continue;
    if (heirs[slot] & 2) AT(run.counts, count_index(table, slot, daughter)) = held;
    if (!(heirs[slot] & 1)) AT(run.counts, count_index(table, slot, row)) = 0;
  }
  give_for(run, run.counts, sides, row, 1);
  give_for(run, run.counts, sides + 1, daughter, 1);
  log_firing(run, plan - plan_divides, 1);
}
