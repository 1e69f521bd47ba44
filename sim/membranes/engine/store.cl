// The kernels that read the counts without changing them.

#include "compute/tally.cl"
#include "sim/membranes/engine/common.cl"

FUNCTION void add_to_summary(GLOBAL ColumnSummary* summary, ulong total, ulong bits) {
  if (bits == 0) return;
  add_long(&summary->total, total);
  atomic_or((GLOBAL uint*)&summary->bits, (uint)bits);
  if (bits >> 32 != 0) atomic_or((GLOBAL uint*)&summary->bits + 1, (uint)(bits >> 32));
}

// Summarises a column of bytes, eight rows at a time. The bytes are added into four 16-bit sums in one word,
// which `most_words_each` words cannot overflow.
FUNCTION void summarise_bytes(Strip strip, Tiling tiling, GLOBAL const ulong* words,
                              GLOBAL const ulong* charges, GLOBAL ColumnSummary* summary) {
  const ulong even = 0x00FF00FF00FF00FFul;
  ulong sums[3] = {0, 0, 0}, bits[3] = {0, 0, 0};
  FOR_EACH_WORD(word, strip, tiling) {
    ulong counts = words[word], row_charges = charges[word];
    UNROLL
    for (uint rank = 0; rank < 3; ++rank) {
      ulong own = counts & (row_charges >> rank & EACH_BYTE) * 255;
      sums[rank] += (own & even) + (own >> 8 & even);
      bits[rank] |= own;
    }
  }
  UNROLL
  for (uint rank = 0; rank < 3; ++rank) {
    ulong total = 0, any = 0;
    for (uint shift = 0; shift < 64; shift += 16) total += sums[rank] >> shift & 0xFFFF;
    for (uint shift = 0; shift < 64; shift += 8) any |= bits[rank] >> shift & 0xFF;
    add_to_summary(summary + rank, total, any);
  }
}

KERNEL void summarise_columns(Tiling tiling, GLOBAL const Table* tables, GLOBAL const Column* columns,
                              GLOBAL const uchar* storage, GLOBAL const uchar* charges,
                              GLOBAL ColumnSummary* summaries) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  Column column = columns[strip.column];
  GLOBAL ColumnSummary* summary = summaries + 3 * strip.column;
  charges += strip.first;
  if (column.width == 1) {
    summarise_bytes(strip, tiling, (GLOBAL const ulong*)(storage + column.offset),
                    (GLOBAL const ulong*)charges, summary);
    return;
  }
  for (uint rank = 0; rank < 3; ++rank) {
    ulong total = 0, bits = 0;
    FOR_EACH_WORD(word, strip, tiling) FOR_EACH_ROW(row, word) {
      ulong count = charges[row] == 1 << rank ? count_at(storage, column, row) : 0;
      total += count;
      bits |= count;
    }
    add_to_summary(summary + rank, total, bits);
  }
}

// Sums a hash of each membrane. Membranes are identified by number, so the sum does not depend on how they
// are stored.
KERNEL void hash_membranes(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const uchar* charges,
                           GLOBAL const Table* tables, GLOBAL const Column* columns,
                           GLOBAL const uchar* storage, GLOBAL ulong* sum) {
  ulong own = 0;
  FOR_EACH_POSITION(position, tiling) {
    if (charges[position] == 0) continue;
    Membrane membrane = membranes[position];
    Table table = tables[membrane.label];
    ulong hash = scramble((ulong)membrane.number << 32 | membranes[membrane.parent].number);
    hash = scramble(hash + ((ulong)membrane.label << 8 | charges[position]));
    for (uint at = table.first_column; at < table.first_column + table.columns; ++at) {
      ulong count = count_at(storage, columns[at], position - table.first);
      if (count != 0) hash = scramble(scramble(hash + columns[at].object) + count);
    }
    own += hash;
  }
  add_long(sum, own);
}

KERNEL void read_row(Table table, uint row, GLOBAL const Column* columns, GLOBAL const uchar* storage,
                     GLOBAL ulong* counts) {
  if (global_x() >= table.columns) return;
  counts[global_x()] = count_at(storage, columns[table.first_column + global_x()], row);
}

KERNEL void read_object(Tiling tiling, uint object, GLOBAL const Membrane* membranes,
                        GLOBAL const Table* tables, GLOBAL const Column* columns, GLOBAL const uchar* storage,
                        GLOBAL float* counts) {
  FOR_EACH_POSITION(position, tiling) {
    Table table = tables[membranes[position].label];
    uint at = column_of(columns, table, object);
    counts[position] = at == NO_INDEX ? 0.0f : (float)count_at(storage, columns[at], position - table.first);
  }
}
