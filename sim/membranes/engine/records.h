// Plain structs that the host and the engine's kernels both read.
#pragma once

#include "sim/membranes/engine/membrane.h"

#ifndef KERNEL
namespace myxo::membranes {
#endif

// The multisets are stored as one table for each label. A table has a row for each membrane, and a column of
// counts for each object that those membranes may hold. It is padded to whole words of eight rows.
enum { word_rows = 8, most_words_each = 128 };

typedef struct {
  unsigned first;  // The position of its first row.
  unsigned rows;
  unsigned first_column, columns;  // The columns are sorted by object.
  unsigned first_tile;
} Table;

typedef struct {
  unsigned long offset;  // Where its counts start in the storage, in bytes.
  unsigned width;        // The size of a count: 1, 2, 4 or 8 bytes.
  unsigned object;
} Column;

// How a launch divides its work. A tile has `lanes` work items. Each takes `each` positions or words, which
// are `lanes` apart.
typedef struct {
  unsigned lanes, each;
  unsigned tiles;
  unsigned bound;  // The number of positions or, in a launch over columns, of tables.
} Tiling;

// A summary of one column, over the membranes of one charge.
typedef struct {
  unsigned long total;
  // The bitwise OR of the counts. It bounds the greatest, and is less than twice that.
  unsigned long bits;
} ColumnSummary;

// One term of a new column: `times` an old column, in the membranes whose charge is among `charges`.
typedef struct {
  Column source;
  unsigned long times;
  unsigned long charges;
} Term;

typedef struct {
  unsigned first_term, terms;
  unsigned in_bytes;  // Whether the column and all its sources are one byte wide.
} TermList;

// These have the values of Rule::Kind.
enum { kind_send_in = 1, kind_send_out, kind_dissolution, kind_division };

// A rule, other than an evolution, that some membrane may be able to use in this step.
typedef struct {
  unsigned kind;
  unsigned object;
  unsigned column;  // The object's column in the membrane's own table. A send-in does not use it.
  unsigned charges[2], products[2];
} Candidate;

// An evolution that is used in this step, and the charge that it gives its membrane.
typedef struct {
  unsigned column;  // The column of the rule's object.
  unsigned charge;
} ChargeChange;

// A column from which children may take objects by send-in. It has a Supply for each of its rows.
typedef struct {
  unsigned first_supply;
  unsigned first;  // The position of its first row.
  Column column;
} SupplyColumn;

typedef struct {
  unsigned available;
  unsigned reserved;   // 1 if the parent wants one of the objects for a rule of its own.
  unsigned requested;  // The children's requests in the current pass.
  unsigned taken;      // The children's requests in the last full count.
  unsigned cutoff;     // Only children with lower numbers may take an object.
  unsigned trial;      // The next cutoff, as far as the binary search has found it.
} Supply;

// How many membranes of one label there will be after a step.
typedef struct {
  unsigned long rows;
  unsigned long most_copies;  // The most copies that any one membrane becomes.
} LabelGrowth;

#ifndef KERNEL
}  // namespace myxo::membranes
#endif
