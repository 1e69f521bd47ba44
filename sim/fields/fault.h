// How kernels tell the host of a fault. The host and the kernels both read this file.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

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
  fault_bad_birth_count,
  fault_beyond_edge,
  fault_bad_index,
  fault_zero_divisor,
  fault_fraction,
  fault_no_result,
  fault_made_up_agent,
  fault_bad_int,
  fault_no_measure,
  fault_no_value,
  fault_nobody,
  fault_assertion,
  fault_bad_distribution
};

// The first launch in which something went wrong, and the lowest id that it went wrong for. All zeros is no
// fault. See fault.cl for the keys.
typedef struct {
  unsigned launch;
  int subject;  // A field or a rule.
  unsigned long step;
  unsigned key;
  unsigned keys_of_bits[64];
} FaultRecord;

#ifndef KERNEL
}  // namespace myxo
#endif
