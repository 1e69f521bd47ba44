// The checks that the compiler puts round indices, and round floats that become ints.

FUNCTION int whole_number(World* w, float value, uint kind, uint site) {
  return require(w, value == round_down(value), kind, site) ? saturating_int(value) : 0;
}

// Devices disagree about which int a NaN or a vast float becomes.
FUNCTION int int_from(World* w, float value, uint site) {
  return require(w, value >= -2147483648.0f && value < 2147483648.0f, fault_bad_int, site) ? (int)value : 0;
}

FUNCTION uint checked_index(World* w, uint index, uint length, uint site) {
  return require(w, index < length, fault_bad_index, site) ? index : 0;
}

FUNCTION int checked_divisor(World* w, int divisor, uint site) {
  return require(w, divisor != 0, fault_zero_divisor, site) ? divisor : 1;
}
