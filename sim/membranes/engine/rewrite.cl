// Applies the chosen rules to the multisets, before any membrane divides or dissolves. Evolution is linear,
// so each new column is a sum of multiples of old columns, and the terms depend on the membrane's charge.

#include "sim/membranes/engine/common.cl"

FUNCTION ulong evolved(TermList term_list, GLOBAL const Term* terms, GLOBAL const uchar* old, uint row,
                       uint charge) {
  ulong count = 0;
  for (uint i = term_list.first_term; i < term_list.first_term + term_list.terms; ++i) {
    if ((terms[i].charges & charge) != 0) count += count_at(old, terms[i].source, row) * terms[i].times;
  }
  return count;
}

// Evolves eight rows of one byte each. No byte can overflow, so all eight are multiplied and added as one
// number.
FUNCTION ulong evolved_word(TermList term_list, GLOBAL const Term* terms, GLOBAL const uchar* old, uint word,
                            GLOBAL const uchar* charges) {
  ulong row_charges = ((GLOBAL const ulong*)charges)[word], counts = 0;
  for (uint i = term_list.first_term; i < term_list.first_term + term_list.terms; ++i) {
    ulong source = ((GLOBAL const ulong*)(old + terms[i].source.offset))[word];
    counts += (source & rows_with(row_charges, terms[i].charges)) * terms[i].times;
  }
  return counts;
}

KERNEL void evolve(Tiling tiling, GLOBAL const Table* tables, GLOBAL const Column* columns,
                   GLOBAL const TermList* term_lists, GLOBAL const Term* RESTRICT terms,
                   GLOBAL const uchar* RESTRICT charges, GLOBAL const uchar* RESTRICT old,
                   GLOBAL uchar* RESTRICT storage) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  Column column = columns[strip.column];
  TermList term_list = term_lists[strip.column];
  if (!term_list.in_bytes) {
    FOR_EACH_WORD(word, strip, tiling) FOR_EACH_ROW(row, word) {
      set_count(storage, column, row, evolved(term_list, terms, old, row, charges[strip.first + row]));
    }
    return;
  }
  FOR_EACH_WORD(word, strip, tiling) {
    ((GLOBAL ulong*)(storage + column.offset))[word] =
        evolved_word(term_list, terms, old, word, charges + strip.first);
  }
}

// Objects that have yet to be added to a membrane. Consecutive additions of one object to one membrane are
// combined, to save atomic operations.
typedef struct {
  uint position, object;
  ulong count;
} PendingAddition;

typedef struct {
  GLOBAL const Membrane* membranes;
  GLOBAL const Table* tables;
  GLOBAL const Column* columns;
  GLOBAL uchar* storage;
} Destination;

FUNCTION void flush_addition(Destination destination, PendingAddition pending) {
  if (pending.count == 0) return;
  Table table = destination.tables[destination.membranes[pending.position].label];
  add_count(destination.storage, destination.columns[column_of(destination.columns, table, pending.object)],
            pending.position - table.first, pending.count);
}

FUNCTION void queue_addition(Destination destination, PendingAddition* pending, uint position, uint object,
                             ulong count) {
  if (position != pending->position || object != pending->object) {
    flush_addition(destination, *pending);
    PendingAddition next = {position, object, 0};
    *pending = next;
  }
  pending->count += count;
}

// Adds the evolved contents of each dissolving membrane to its nearest surviving ancestor.
KERNEL void release_contents(Tiling tiling, GLOBAL const Table* tables, GLOBAL const Column* columns,
                             GLOBAL const TermList* term_lists, GLOBAL const Term* terms,
                             GLOBAL const uchar* charges, GLOBAL const uchar* old, GLOBAL uchar* storage,
                             GLOBAL const Membrane* membranes, GLOBAL const uchar* kinds) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  TermList term_list = term_lists[strip.column];
  Destination destination = {membranes, tables, columns, storage};
  PendingAddition pending = {0, 0, 0};
  FOR_EACH_WORD(word, strip, tiling) {
    if (((GLOBAL const ulong*)(kinds + strip.first))[word] == 0) continue;
    ulong bytes = term_list.in_bytes ? evolved_word(term_list, terms, old, word, charges + strip.first) : 1;
    if (bytes == 0) continue;
    FOR_EACH_ROW(row, word) {
      uint position = strip.first + row;
      if (kinds[position] != kind_dissolution) continue;
      ulong count = term_list.in_bytes ? bytes >> row % word_rows * 8 & 255
                                       : evolved(term_list, terms, old, row, charges[position]);
      if (count != 0)
        queue_addition(destination, &pending, surviving_ancestor(membranes, kinds, position),
                       columns[strip.column].object, count);
    }
  }
  flush_addition(destination, pending);
}

// Gives each membrane the charge of the last evolution that it used. `starts` has the first ChargeChange for
// each label and charge. This must run after the kernels that read the old charges, and before
// `add_products`, which overrides it.
KERNEL void change_charges(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const Table* tables,
                           GLOBAL const Column* columns, GLOBAL const uchar* old, GLOBAL const uint* starts,
                           GLOBAL const ChargeChange* changes, GLOBAL uchar* charges) {
  FOR_EACH_POSITION(position, tiling) {
    if (charges[position] == 0) continue;
    uint label = membranes[position].label, list = 3 * label + charge_index(charges[position]);
    for (uint i = starts[list]; i < starts[list + 1]; ++i) {
      if (count_at(old, columns[changes[i].column], position - tables[label].first) > 0)
        charges[position] = changes[i].charge;
    }
  }
}

// Applies the products and the new charges of send-in, send-out and dissolution. The host counts what the
// skin sends out.
KERNEL void add_products(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const uchar* kinds,
                         GLOBAL const uint* choices, GLOBAL const Candidate* candidates,
                         GLOBAL const Table* tables, GLOBAL const Column* columns, GLOBAL uchar* storage,
                         GLOBAL uchar* charges) {
  Destination destination = {membranes, tables, columns, storage};
  PendingAddition pending = {0, 0, 0};
  FOR_EACH_POSITION(position, tiling) {
    uint kind = kinds[position];
    if (kind == 0 || kind == kind_division) continue;
    GLOBAL const Candidate* candidate = candidates + choices[position];
    if (kind != kind_dissolution) charges[position] = candidate->charges[0];
    if (candidate->products[0] == NO_INDEX || membranes[position].depth == 0) continue;
    queue_addition(destination, &pending,
                   kind == kind_send_in ? position : surviving_ancestor(membranes, kinds, position),
                   candidate->products[0], 1);
  }
  flush_addition(destination, pending);
}
