// How the engine's kernels reach counts, and how they share out their work.

#include "sim/membranes/engine/records.h"

#define NOTHING 0xFFFFFFFFu
#define EACH_BYTE 0x0101010101010101ul

// The last index in [first, end) at which `key` is at most `sought`. The keys rise, and the first qualifies.
#define FIND_LAST(index, first, end, key, sought)        \
  uint index = (first);                                  \
  for (uint beyond = (end); beyond - index > 1;) {       \
    uint known = index;                                  \
    index += (beyond - index) / 2;                       \
    if ((key) > (sought)) beyond = index, index = known; \
  }

FUNCTION ulong count_at(GLOBAL const uchar* cells, Column column, uint row) {
  GLOBAL const uchar* start = cells + column.offset;
  if (column.width == 1) return start[row];
  if (column.width == 2) return ((GLOBAL const ushort*)start)[row];
  if (column.width == 4) return ((GLOBAL const uint*)start)[row];
  return ((GLOBAL const ulong*)start)[row];
}

FUNCTION void set_count(GLOBAL uchar* cells, Column column, uint row, ulong count) {
  GLOBAL uchar* start = cells + column.offset;
  if (column.width == 1) start[row] = (uchar)count;
  if (column.width == 2) ((GLOBAL ushort*)start)[row] = (ushort)count;
  if (column.width == 4) ((GLOBAL uint*)start)[row] = (uint)count;
  if (column.width == 8) ((GLOBAL ulong*)start)[row] = count;
}

// In two halves, since OpenCL 1.2 has no wider atomics.
FUNCTION void add_long(GLOBAL ulong* sum, ulong amount) {
  uint low = (uint)amount;
  uint high = (uint)(amount >> 32) + (low != 0 && atomic_add((GLOBAL uint*)sum, low) + low < low);
  if (high != 0) atomic_add((GLOBAL uint*)sum + 1, high);
}

// A column is as wide as its counts can become, so nothing carries into a neighbour.
FUNCTION void add_count(GLOBAL uchar* cells, Column column, uint row, ulong amount) {
  ulong at = column.offset + (ulong)row * column.width;
  if (column.width == 8) {
    add_long((GLOBAL ulong*)cells + at / 8, amount);
  } else {
    atomic_add((GLOBAL uint*)cells + at / 4, (uint)amount << (at % 4 * 8));
  }
}

FUNCTION uint column_of(GLOBAL const Column* columns, Table table, uint object) {
  if (table.columns == 0) return NOTHING;
  FIND_LAST(at, table.first_column, table.first_column + table.columns, columns[at].object, object)
  return columns[at].object == object ? at : NOTHING;
}

// 0, 1 or 2 for a charge's bit.
FUNCTION uint rank_of(uint charge) {
  return charge / 2;
}

// All ones in each byte of a word of charges that has one of `wanted`.
FUNCTION ulong rows_with(ulong charges, ulong wanted) {
  return (((charges & wanted * EACH_BYTE) + 127 * EACH_BYTE) >> 7 & EACH_BYTE) * 255;
}

// The nearest ancestor that does not dissolve in this step.
FUNCTION uint heir_of(GLOBAL const Membrane* membranes, GLOBAL const uchar* deeds, uint position) {
  do position = membranes[position].parent;
  while (deeds[position] == does_dissolve);
  return position;
}

// An item takes many positions, so that it can add up what they give to one place before it adds that there.
#define FOR_EACH_POSITION(position, tiling)                                                                \
  for (uint position = global_x() / tiling.lanes * tiling.lanes * tiling.each + global_x() % tiling.lanes, \
            stop = min(position + tiling.lanes * tiling.each, tiling.bound);                               \
       position < stop; position += tiling.lanes)

// Counts things by key, with one atomic addition for each run of equal keys.
typedef struct {
  uint key, length;
} Run;

FUNCTION void end_run(Run run, GLOBAL uint* sums, uint stride) {
  if (run.length > 0) atomic_add(sums + (ulong)run.key * stride, run.length);
}

FUNCTION void count_in_run(Run* run, uint key, GLOBAL uint* sums, uint stride) {
  if (key != run->key) {
    end_run(*run, sums, stride);
    run->key = key;
    run->length = 0;
  }
  ++run->length;
}

// An item's share of one column. Tiles that run together share their rows, and so each other's caches.
typedef struct {
  uint first;  // The position of the table's first row.
  uint label, column;
  uint word, end;
} Strip;

FUNCTION bool find_strip(Strip* strip, Tiling tiling, GLOBAL const Table* tables) {
  uint tile = global_x() / tiling.lanes;
  if (tile >= tiling.tiles) return false;
  FIND_LAST(label, 0, tiling.bound, tables[label].first_tile, tile)
  Table table = tables[label];
  tile -= table.first_tile;
  uint span = tiling.lanes * tiling.each, start = tile / table.columns * span;
  strip->first = table.first;
  strip->label = label;
  strip->column = table.first_column + tile % table.columns;
  strip->word = start + global_x() % tiling.lanes;
  strip->end = min(start + span, (table.rows + word_rows - 1) / word_rows);
  return true;
}

#define FOR_EACH_WORD(index, strip, tiling) \
  for (uint index = strip.word; index < strip.end; index += tiling.lanes)
#define FOR_EACH_ROW(row, index) for (uint row = index * word_rows; row < (index + 1) * word_rows; ++row)
