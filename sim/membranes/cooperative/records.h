// Plain structs that the host and the kernels of the cooperative models both read.
#pragma once

#ifndef KERNEL
namespace myxo::membranes {
#endif

// A part of a list.
typedef struct {
  unsigned first, end;
} Span;

// Counts are stored in tables. A tissue has a table for each label, with a row for each cell. In the other
// models a table has one row, for one membrane. A column of any table is a slot.
typedef struct {
  Span slots;         // They are sorted by object.
  unsigned capacity;  // The rows that it has room for.
  unsigned first_count, first_cell;
  // Only a tissue has these: the sides that take objects from its cells, the components whose rules take
  // from no other cell, and the divisions.
  Span sides, components, divisions;
} CellTable;

// A state has the charge in its two lowest bits, then the bit `state_dissolving`, and then the number of the
// parent. In a tissue it has the number of the mother instead. A row without a membrane has all bits set.
enum { state_charge = 3, state_dissolving = 4, state_shift = 3 };

typedef struct {
  unsigned state;
  unsigned number;  // Membranes are numbered in order of birth.
} CellRecord;

// So many copies of a slot's object.
typedef struct {
  unsigned long count;
  unsigned slot;
  unsigned weight;  // For DCBA it is in proportion to 1 / count. A slot's weights add up to less than 2^32.
} SlotCount;

// Some bits of a membrane's state.
typedef struct {
  unsigned cell, mask, value;
} StateBits;

// One right side of a block.
typedef struct {
  unsigned long chance;  // That it is used if the ones before it are not, in units of 2^-64.
  Span products;
} Alternative;

enum { no_priority = 0x7FFFFFFF };

// A rule in one membrane. In a probabilistic system it is all the rules there that have one left side.
typedef struct {
  Span needs, alternatives;
  Span guards, changes;  // The StateBits that it requires, and those that it sets.
  unsigned priority;
  float rate;
} RuleBlock;

typedef struct {
  unsigned table;
  Span needs, products;
} ExchangeSide;

// A rule of a tissue. The sides of a division are its daughters, and the first has its needs.
typedef struct {
  ExchangeSide sides[2];
} Exchange;

// An exchange between two cells, by their numbers, as the picture shows it.
typedef struct {
  unsigned long times;
  unsigned exchange, cells[2];
  unsigned padding;
} LoggedExchange;

enum { most_logged_exchanges = 1 << 14 };
enum { fault_none, fault_count, fault_charges, fault_rate, fault_reactions };
enum { most_reactions_in_step = 10000000 };

typedef struct {
  unsigned long seed;
  unsigned fault, faulty_cell;
  unsigned reshapes;             // The steps in which a membrane divided or dissolved.
  unsigned cells, cells_before;  // The numbers that are taken, now and before the last such step.
  unsigned is_dissolving;
  // A stochastic run counts its steps in this batch, and the reactions of the current step.
  unsigned progress, reactions;
  // Its time is the sum of two floats. If steps have a fixed length, it counts from the start of the step.
  float time, fine_time;
} RunRecord;

// What every kernel is told. A work item takes one thing in one run. Every list that differs between runs has
// them interleaved, so that neighbouring items read neighbouring memory.
typedef struct {
  unsigned long step;
  unsigned things, runs;
  unsigned steps_in_batch;  // How many are done, once this step is.
  unsigned is_logged;       // Whether the first run's firings are counted.
  unsigned log_width;       // The counts in the log for each step.
  unsigned tables, slots;
  unsigned contested;  // The first blocks, or exchanges, which need an object that another needs too.
} StepLaunch;

// The phases of a maximally parallel step, in their order. The last two prepare the next step.
enum {
  phase_distribute,
  phase_take,
  phase_find_candidates,
  phase_share_out,
  phase_apply,
  phase_dissolve,
  phase_clear_marks,
  phase_find_blocks,
  phase_count
};

typedef struct {
  unsigned things[phase_count];  // The blocks, components or marks that each phase works on, in one run.
  unsigned distributes;          // Whether the step follows DCBA.
  unsigned steps_if_active;      // What a run that can go on notes as its activity.
} Phases;

#ifndef KERNEL
}  // namespace myxo::membranes
#endif
