// Plain structs that the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

// Every field and layer is a plane of `height` rows, `pitch` elements apart. Row 0 is the top.
typedef struct {
  int width, height, pitch;
  int wraps_x, wraps_y;
  int has_walls;  // While this is 0, no kernel reads the walls.
} Grid;

// The cells of a row that a CPU diffuses in one go.
enum { run_length = 1024 };

// A leap takes so many steps in one pass, and each of its work items so many columns.
enum { leap_steps = 4, leap_span = 8 };

// Deposits are whole numbers of these parts of a drop.
enum { parts_of_a_drop = 1024 };

// One field's step: v' = keep * (v + share * (sides + corners * diagonals - neighbours * v)).
typedef struct {
  float keep, share, corners, neighbours;
  float part_of_a_drop;
  int field;
  int deposit_plane;  // -1 if nothing is deposited.
} Rates;

enum {
  fault_none,
  fault_field_overflow,
  fault_deposit_overflow,
  fault_bad_angle,
  fault_bad_distance,
  fault_bad_position,
  fault_bad_value,
  fault_bad_limit,
  fault_not_a_field,
  fault_not_a_layer,
  fault_no_drop,
  fault_bad_state,
  fault_bad_radius,
  fault_bad_amount,
  fault_sum_overflow,
  fault_no_agent,
  fault_not_itself,
  fault_bad_litter,
  fault_beyond_edge,
  fault_bad_index,
  fault_zero_divisor,
  fault_fraction,
  fault_no_result,
  fault_made_up_agent
};

// The first thing that went wrong on the device. `subject` is a field or a rule.
typedef struct {
  unsigned kind, line, id;
  int subject, x, y;
  unsigned long step;
} Fault;

#ifndef KERNEL
}  // namespace myxo
#endif
