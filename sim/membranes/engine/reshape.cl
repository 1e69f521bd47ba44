// Divides and dissolves all membranes at once, by building a new tree from the old. A membrane that does not
// dissolve becomes 2^k copies, where k counts the divisions of itself and its ancestors. If it divides
// itself, the lowest bit of a copy's index says which daughter the copy is, and the other bits are the index
// of its parent's copy. Prefix sums of the numbers of copies give the new positions, numbers and preorders.

#include "sim/membranes/engine/common.cl"

// Writes each membrane's number of copies to the three arrays that are then scanned. The first half of
// `by_number` counts first copies and the second half the rest, so new membranes are numbered after all the
// old ones.
KERNEL void count_copies(Tiling tiling, uint count, GLOBAL Membrane* membranes, GLOBAL const uchar* charges,
                         GLOBAL const uchar* kinds, GLOBAL uint* by_position, GLOBAL uint* by_number,
                         GLOBAL uint* by_preorder, GLOBAL LabelGrowth* growths) {
  uint label = 0, most = 0;
  ulong rows = 0;
  FOR_EACH_POSITION(position, tiling) {
    by_position[position] = 0;
    if (charges[position] == 0) continue;
    GLOBAL Membrane* self = membranes + position;
    uint divisions = 0;
    for (uint at = position; membranes[at].depth > 0; at = membranes[at].parent)
      divisions += kinds[at] == kind_division;
    // The shift can be capped, because the host refuses 2^31 membranes anyway.
    uint copies = kinds[position] == kind_dissolution ? 0 : 1u << min(divisions, 31u);
    self->copies = by_position[position] = by_preorder[self->preorder] = copies;
    by_number[self->number] = min(copies, 1u);
    by_number[count + self->number] = max(copies, 1u) - 1;
    if (self->label != label && rows > 0) {
      add_long(&growths[label].rows, rows);
      atomic_max((GLOBAL uint*)&growths[label].most_copies, most);
      rows = most = 0;
    }
    label = self->label;
    rows += copies;
    most = max(most, copies);
  }
  if (rows == 0) return;
  add_long(&growths[label].rows, rows);
  atomic_max((GLOBAL uint*)&growths[label].most_copies, most);
}

// Finds the old position that each new position is a copy of. A row of padding has none.
KERNEL void find_origins(Tiling tiling, uint labels, GLOBAL const Table* old_tables,
                         GLOBAL const Table* tables, GLOBAL const uint* by_position, GLOBAL uint* origins) {
  FOR_EACH_POSITION(position, tiling) {
    FIND_LAST(label, 0, labels, tables[label].first, position)
    Table old = old_tables[label];
    uint row = position - tables[label].first;
    FIND_LAST(origin, old.first, old.first + old.rows, by_position[origin], by_position[old.first] + row)
    origins[position] = row < tables[label].rows ? origin : NO_INDEX;
  }
}

KERNEL void copy_rows(Tiling tiling, GLOBAL const Table* old_tables, GLOBAL const Column* old_columns,
                      GLOBAL const uchar* RESTRICT old, GLOBAL const Table* tables,
                      GLOBAL const Column* columns, GLOBAL uchar* RESTRICT storage,
                      GLOBAL const uint* RESTRICT origins) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  Column from = old_columns[strip.column], to = columns[strip.column];
  uint old_first = old_tables[strip.label].first;
  origins += strip.first;
  if (to.width > 1) {
    FOR_EACH_WORD(word, strip, tiling) FOR_EACH_ROW(row, word) {
      set_count(storage, to, row,
                origins[row] == NO_INDEX ? 0 : count_at(old, from, origins[row] - old_first));
    }
    return;
  }
  FOR_EACH_WORD(word, strip, tiling) {
    ulong bytes = 0;
    UNROLL
    for (uint i = 0; i < word_rows; ++i) {
      uint origin = origins[word * word_rows + i];
      if (origin != NO_INDEX) bytes |= (ulong)old[from.offset + (origin - old_first)] << 8 * i;
    }
    ((GLOBAL ulong*)(storage + to.offset))[word] = bytes;
  }
}

// The size of the subtree of one copy of a membrane.
FUNCTION uint size_of_copy(Membrane old, GLOBAL const uint* by_preorder) {
  return (by_preorder[old.preorder + old.size] - by_preorder[old.preorder]) / old.copies;
}

KERNEL void make_membranes(Tiling tiling, uint old_count, GLOBAL const Membrane* old_membranes,
                           GLOBAL const uchar* old_charges, GLOBAL const Table* old_tables,
                           GLOBAL const uchar* kinds, GLOBAL const uint* choices,
                           GLOBAL const Candidate* candidates, GLOBAL const uint* by_position,
                           GLOBAL const uint* by_number, GLOBAL const uint* by_preorder,
                           GLOBAL const uint* origins, GLOBAL const Table* tables,
                           GLOBAL const Column* columns, GLOBAL uchar* storage, GLOBAL Membrane* membranes,
                           GLOBAL uchar* charges, GLOBAL uint* deepest) {
  uint most_depth = 0;
  FOR_EACH_POSITION(position, tiling) {
    uint origin = origins[position];
    if (origin == NO_INDEX) {
      uint last = position;
      while (origins[last] == NO_INDEX) --last;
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
    Membrane self = {position, number, old.label, 0, 0, size_of_copy(old, by_preorder), origin, 0};

    charges[position] = old_charges[origin];
    if (kinds[origin] == kind_division) {
      GLOBAL const Candidate* candidate = candidates + choices[origin];
      charges[position] = candidate->charges[copy & 1];
      if (candidate->products[copy & 1] != NO_INDEX) {
        Column column = columns[column_of(columns, table, candidate->products[copy & 1])];
        set_count(storage, column, row, count_at(storage, column, row) + 1);
      }
    }

    for (uint at = origin; old.depth > 0; ++self.depth) {
      if (kinds[at] == kind_division) {
        self.preorder += (copy & 1) * size_of_copy(old, by_preorder);
        copy >>= 1;
      }
      at = surviving_ancestor(old_membranes, kinds, at);
      Membrane ancestor = old_membranes[at];
      self.preorder += (by_preorder[old.preorder] - by_preorder[ancestor.preorder]) / ancestor.copies;
      if (self.depth == 0) {
        self.parent = tables[ancestor.label].first + by_position[at] -
                      by_position[old_tables[ancestor.label].first] + copy;
      }
      old = ancestor;
    }
    membranes[position] = self;
    most_depth = max(most_depth, self.depth);
  }
  if (most_depth > 0) atomic_max(deepest, most_depth);
}
