// Division and dissolution. A membrane that stays ends up as 2^k copies, where k counts the divisions of
// itself and its ancestors. The lowest bit of a copy's index says which daughter it is, if it divides, and
// the rest is the index of its parent. Prefix sums of the copies give the new positions, numbers and turns.

#include "sim/membranes/engine/common.cl"

// `by_number` has all the originals first, and then their further copies.
KERNEL void count_copies(Tiling tiling, uint count, GLOBAL Membrane* membranes, GLOBAL const uchar* charges,
                         GLOBAL const uchar* deeds, GLOBAL uint* by_position, GLOBAL uint* by_number,
                         GLOBAL uint* by_turn, GLOBAL Brood* broods) {
  uint label = 0, most = 0;
  ulong rows = 0;
  FOR_EACH_POSITION(position, tiling) {
    by_position[position] = 0;
    if (charges[position] == 0) continue;
    GLOBAL Membrane* self = membranes + position;
    uint divisions = 0;
    for (uint at = position; membranes[at].depth > 0; at = membranes[at].parent)
      divisions += deeds[at] == does_divide;
    // The host refuses as many as 2^31.
    uint copies = deeds[position] == does_dissolve ? 0 : 1u << min(divisions, 31u);
    self->copies = by_position[position] = by_turn[self->turn] = copies;
    by_number[self->number] = min(copies, 1u);
    by_number[count + self->number] = max(copies, 1u) - 1;
    if (self->label != label && rows > 0) {
      add_long(&broods[label].rows, rows);
      atomic_max((GLOBAL uint*)&broods[label].most_copies, most);
      rows = most = 0;
    }
    label = self->label;
    rows += copies;
    most = max(most, copies);
  }
  if (rows == 0) return;
  add_long(&broods[label].rows, rows);
  atomic_max((GLOBAL uint*)&broods[label].most_copies, most);
}

// A row of padding has no origin.
KERNEL void find_origins(Tiling tiling, uint labels, GLOBAL const Table* old_tables,
                         GLOBAL const Table* tables, GLOBAL const uint* by_position, GLOBAL uint* origins) {
  FOR_EACH_POSITION(position, tiling) {
    FIND_LAST(label, 0, labels, tables[label].first, position)
    Table old = old_tables[label];
    uint row = position - tables[label].first;
    FIND_LAST(origin, old.first, old.first + old.rows, by_position[origin], by_position[old.first] + row)
    origins[position] = row < tables[label].rows ? origin : NOTHING;
  }
}

KERNEL void copy_rows(Tiling tiling, GLOBAL const Table* old_tables, GLOBAL const Column* old_columns,
                      GLOBAL const uchar* RESTRICT old, GLOBAL const Table* tables,
                      GLOBAL const Column* columns, GLOBAL uchar* RESTRICT cells,
                      GLOBAL const uint* RESTRICT origins) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  Column from = old_columns[strip.column], to = columns[strip.column];
  uint old_first = old_tables[strip.label].first;
  origins += strip.first;
  if (to.width > 1) {
    FOR_EACH_WORD(word, strip, tiling) FOR_EACH_ROW(row, word) {
      set_count(cells, to, row, origins[row] == NOTHING ? 0 : count_at(old, from, origins[row] - old_first));
    }
    return;
  }
  FOR_EACH_WORD(word, strip, tiling) {
    ulong bytes = 0;
    UNROLL
    for (uint i = 0; i < word_rows; ++i) {
      uint origin = origins[word * word_rows + i];
      if (origin != NOTHING) bytes |= (ulong)old[from.offset + (origin - old_first)] << 8 * i;
    }
    ((GLOBAL ulong*)(cells + to.offset))[word] = bytes;
  }
}

// How many turns one copy of a membrane takes.
FUNCTION uint size_of_copy(Membrane old, GLOBAL const uint* by_turn) {
  return (by_turn[old.turn + old.size] - by_turn[old.turn]) / old.copies;
}

KERNEL void make_membranes(Tiling tiling, uint old_count, GLOBAL const Membrane* old_membranes,
                           GLOBAL const uchar* old_charges, GLOBAL const Table* old_tables,
                           GLOBAL const uchar* deeds, GLOBAL const uint* choices,
                           GLOBAL const Option* options, GLOBAL const uint* by_position,
                           GLOBAL const uint* by_number, GLOBAL const uint* by_turn,
                           GLOBAL const uint* origins, GLOBAL const Table* tables,
                           GLOBAL const Column* columns, GLOBAL uchar* cells, GLOBAL Membrane* membranes,
                           GLOBAL uchar* charges, GLOBAL uint* deepest) {
  uint most_depth = 0;
  FOR_EACH_POSITION(position, tiling) {
    uint origin = origins[position];
    if (origin == NOTHING) {
      uint last = position;
      while (origins[last] == NOTHING) --last;
      Membrane padding = {position, 0, old_membranes[origins[last]].label, 0, 0, 0, 0, 0};
      membranes[position] = padding;
      charges[position] = 0;
      continue;
    }
    Membrane old = old_membranes[origin];
    Table table = tables[old.label];
    uint row = position - table.first;
    uint copy = row - (by_position[origin] - by_position[old_tables[old.label].first]);
    uint number = copy == 0 ? by_number[old.number] : by_number[old_count + old.number] + copy - 1;
    Membrane self = {position, number, old.label, 0, 0, size_of_copy(old, by_turn), origin, 0};

    charges[position] = old_charges[origin];
    if (deeds[origin] == does_divide) {
      GLOBAL const Option* option = options + choices[origin];
      charges[position] = option->charges[copy & 1];
      if (option->products[copy & 1] != NOTHING) {
        Column column = columns[column_of(columns, table, option->products[copy & 1])];
        set_count(cells, column, row, count_at(cells, column, row) + 1);
      }
    }

    for (uint at = origin; old.depth > 0; ++self.depth) {
      if (deeds[at] == does_divide) {
        self.turn += (copy & 1) * size_of_copy(old, by_turn);
        copy >>= 1;
      }
      at = heir_of(old_membranes, deeds, at);
      Membrane heir = old_membranes[at];
      self.turn += (by_turn[old.turn] - by_turn[heir.turn]) / heir.copies;
      if (self.depth == 0) {
        self.parent =
            tables[heir.label].first + by_position[at] - by_position[old_tables[heir.label].first] + copy;
      }
      old = heir;
    }
    membranes[position] = self;
    most_depth = max(most_depth, self.depth);
  }
  if (most_depth > 0) atomic_max(deepest, most_depth);
}
