// What the chosen rules make of the contents, while every membrane is still where it was.
// Evolution is linear: each new column is a sum of multiples of old ones, which differ by charge.

#include "sim/membranes/engine/common.cl"

FUNCTION ulong evolved(Recipe recipe, GLOBAL const Term* terms, GLOBAL const uchar* old, uint row,
                       uint charge) {
  ulong count = 0;
  for (uint i = recipe.first_term; i < recipe.first_term + recipe.terms; ++i) {
    if ((terms[i].charges & charge) != 0) count += count_at(old, terms[i].source, row) * terms[i].times;
  }
  return count;
}

// For a recipe in bytes. No byte can overflow, so eight are multiplied and added as one number.
FUNCTION ulong evolved_word(Recipe recipe, GLOBAL const Term* terms, GLOBAL const uchar* old, uint word,
                            GLOBAL const uchar* charges) {
  ulong kinds = ((GLOBAL const ulong*)charges)[word], counts = 0;
  for (uint i = recipe.first_term; i < recipe.first_term + recipe.terms; ++i) {
    ulong source = ((GLOBAL const ulong*)(old + terms[i].source.offset))[word];
    counts += (source & rows_with(kinds, terms[i].charges)) * terms[i].times;
  }
  return counts;
}

KERNEL void evolve(Tiling tiling, GLOBAL const Table* tables, GLOBAL const Column* columns,
                   GLOBAL const Recipe* recipes, GLOBAL const Term* RESTRICT terms,
                   GLOBAL const uchar* RESTRICT charges, GLOBAL const uchar* RESTRICT old,
                   GLOBAL uchar* RESTRICT cells) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  Column column = columns[strip.column];
  Recipe recipe = recipes[strip.column];
  if (!recipe.in_bytes) {
    FOR_EACH_WORD(word, strip, tiling) FOR_EACH_ROW(row, word) {
      set_count(cells, column, row, evolved(recipe, terms, old, row, charges[strip.first + row]));
    }
    return;
  }
  FOR_EACH_WORD(word, strip, tiling) {
    ((GLOBAL ulong*)(cells + column.offset))[word] =
        evolved_word(recipe, terms, old, word, charges + strip.first);
  }
}

// Objects on their way to a membrane. Those that follow them to the same place join them.
typedef struct {
  uint position, object;
  ulong count;
} Parcel;

typedef struct {
  GLOBAL const Membrane* membranes;
  GLOBAL const Table* tables;
  GLOBAL const Column* columns;
  GLOBAL uchar* cells;
} Post;

FUNCTION void hand_over(Post post, Parcel parcel) {
  if (parcel.count == 0) return;
  Table table = post.tables[post.membranes[parcel.position].label];
  add_count(post.cells, post.columns[column_of(post.columns, table, parcel.object)],
            parcel.position - table.first, parcel.count);
}

FUNCTION void send(Post post, Parcel* parcel, uint position, uint object, ulong count) {
  if (position != parcel->position || object != parcel->object) {
    hand_over(post, *parcel);
    Parcel next = {position, object, 0};
    *parcel = next;
  }
  parcel->count += count;
}

// The evolved contents of each membrane that dissolves go to its heir.
KERNEL void pour(Tiling tiling, GLOBAL const Table* tables, GLOBAL const Column* columns,
                 GLOBAL const Recipe* recipes, GLOBAL const Term* terms, GLOBAL const uchar* charges,
                 GLOBAL const uchar* old, GLOBAL uchar* cells, GLOBAL const Membrane* membranes,
                 GLOBAL const uchar* deeds) {
  Strip strip;
  if (!find_strip(&strip, tiling, tables)) return;
  Recipe recipe = recipes[strip.column];
  Post post = {membranes, tables, columns, cells};
  Parcel parcel = {0, 0, 0};
  FOR_EACH_WORD(word, strip, tiling) {
    if (((GLOBAL const ulong*)(deeds + strip.first))[word] == 0) continue;
    ulong bytes = recipe.in_bytes ? evolved_word(recipe, terms, old, word, charges + strip.first) : 1;
    if (bytes == 0) continue;
    FOR_EACH_ROW(row, word) {
      uint position = strip.first + row;
      if (deeds[position] != does_dissolve) continue;
      ulong count = recipe.in_bytes ? bytes >> row % word_rows * 8 & 255
                                    : evolved(recipe, terms, old, row, charges[position]);
      if (count != 0)
        send(post, &parcel, heir_of(membranes, deeds, position), columns[strip.column].object, count);
    }
  }
  hand_over(post, parcel);
}

// Each membrane takes the charge of the last evolution that it used. `starts` has the first Recharge for each
// label and charge. This follows the kernels that read the old charges, and any other rule overrides it.
KERNEL void recharge(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const Table* tables,
                     GLOBAL const Column* columns, GLOBAL const uchar* old, GLOBAL const uint* starts,
                     GLOBAL const Recharge* recharges, GLOBAL uchar* charges) {
  FOR_EACH_POSITION(position, tiling) {
    if (charges[position] == 0) continue;
    uint label = membranes[position].label, list = 3 * label + rank_of(charges[position]);
    for (uint i = starts[list]; i < starts[list + 1]; ++i) {
      if (count_at(old, columns[recharges[i].column], position - tables[label].first) > 0)
        charges[position] = recharges[i].charge;
    }
  }
}

// The products and new charges of all rules but evolution and division. What the skin sends out is the host's
// to count.
KERNEL void deliver(Tiling tiling, GLOBAL const Membrane* membranes, GLOBAL const uchar* deeds,
                    GLOBAL const uint* choices, GLOBAL const Option* options, GLOBAL const Table* tables,
                    GLOBAL const Column* columns, GLOBAL uchar* cells, GLOBAL uchar* charges) {
  Post post = {membranes, tables, columns, cells};
  Parcel parcel = {0, 0, 0};
  FOR_EACH_POSITION(position, tiling) {
    uint deed = deeds[position];
    if (deed == 0 || deed == does_divide) continue;
    GLOBAL const Option* option = options + choices[position];
    if (deed != does_dissolve) charges[position] = option->charges[0];
    if (option->products[0] == NOTHING || membranes[position].depth == 0) continue;
    send(post, &parcel, deed == does_send_in ? position : heir_of(membranes, deeds, position),
         option->products[0], 1);
  }
  hand_over(post, parcel);
}
