// Plain structs that the host and the engine's kernels both read.
#pragma once

#include "sim/membranes/engine/tree.h"

#ifndef KERNEL
namespace myxo::membranes {
#endif

// The membranes of one label are the rows of a table, which has a column for each object that they may hold.
// A table is padded to whole words of eight rows.
enum { word_rows = 8, most_words_each = 128 };

typedef struct {
  unsigned first;  // The position of its first row.
  unsigned rows;
  unsigned first_column, columns;  // Sorted by object.
  unsigned first_tile;
} Table;

typedef struct {
  unsigned long offset;  // In bytes.
  unsigned width;        // Of a count: 1, 2, 4 or 8 bytes.
  unsigned object;
} Column;

// How a launch is dealt out. A tile has `lanes` items, which take every lanes-th thing, `each` times over.
typedef struct {
  unsigned lanes, each;
  unsigned tiles;
  unsigned bound;  // How many positions there are, or how many tables.
} Tiling;

// What a column holds in the membranes of one charge.
typedef struct {
  unsigned long total;
  unsigned long bits;  // Of all its counts together, which is less than twice the greatest.
} Census;

// One addend of a new column: a multiple of an old one, in the membranes of some charges.
typedef struct {
  Column source;
  unsigned long times;
  unsigned long charges;
} Term;

typedef struct {
  unsigned first_term, terms;
  unsigned in_bytes;  // Whether the column and all its sources are one byte wide.
} Recipe;

enum { does_send_in = 1, does_send_out, does_dissolve, does_divide };

// A rule, other than an evolution, that some membrane may be able to use in this step.
typedef struct {
  unsigned kind;
  unsigned object;
  unsigned column;  // Of the object, unless it comes from the parent.
  unsigned charges[2], products[2];
} Option;

// An evolution that is used in this step, with the charge that it leaves its membrane.
typedef struct {
  unsigned column;  // Of its object.
  unsigned charge;
} Recharge;

// A column that children may draw on. It has a Stock for each of its rows.
typedef struct {
  unsigned first_stock;
  unsigned first;  // The position of its first row.
  Column column;
} Shop;

typedef struct {
  unsigned supply;
  unsigned kept;    // 1 if the owner wants one too.
  unsigned asked;   // In the pass under way.
  unsigned taken;   // By the children.
  unsigned cutoff;  // Only children with lower numbers get one.
  unsigned trial;   // The next cutoff, as far as it is known.
} Stock;

// What a step makes of the membranes of one label.
typedef struct {
  unsigned long rows;
  unsigned long most_copies;  // Of any one membrane.
} Brood;

#ifndef KERNEL
}  // namespace myxo::membranes
#endif
