// What the reader of rule code wraps round the parts that C leaves unchecked. Like the accessors, each notes
// a fault and carries on with a harmless value.

#include "sim/agents/accessors.cl"

#define CHECKS_FOR(Whole)                                                               \
  FUNCTION OVERLOADED Whole whole_number(World* w, Whole value, uint kind, uint line) { \
    return value;                                                                       \
  }                                                                                     \
  FUNCTION OVERLOADED Whole checked_divisor(World* w, Whole value, uint line) {         \
    return require(w, value != 0, fault_zero_divisor, line) ? value : 1;                \
  }

CHECKS_FOR(int)
CHECKS_FOR(uint)
CHECKS_FOR(long)

FUNCTION OVERLOADED int whole_number(World* w, float value, uint kind, uint line) {
  return require(w, value == round_down(value), kind, line) ? saturating_int(value) : 0;
}

FUNCTION OVERLOADED float checked_divisor(World* w, float value, uint line) {
  return value;
}

FUNCTION uint checked_index(World* w, uint index, uint length, uint line) {
  return require(w, index < length, fault_bad_index, line) ? index : 0;
}

// A compiler assumes that no int overflows, and might use that to prove a check needless. Of what comes out
// of here it can assume nothing.
FUNCTION uint unforeseen(uint value) {
  volatile uint kept = value;
  return kept;
}

// The plus turns a bool or an enum into an int.
#define WHOLE(value, line) whole_number(world, +(value), fault_fraction, line)
#define DIVISOR(value, line) checked_divisor(world, +(value), line)
#define SHIFT(places) ((places) & 31)

#define LENGTH_OF(array) (sizeof(array) / sizeof(array[0]))
#define WHOLE_INDEX(index, line) whole_number(world, +index, fault_bad_index, line)
#define PLAIN_INDEX(array, index, line) checked_index(world, WHOLE_INDEX(index, line), LENGTH_OF(array), line)
#define INDEX(array, index, line) \
  checked_index(world, unforeseen(WHOLE_INDEX(index, line)), LENGTH_OF(array), line)

// Compilers take a length of 0, and such an array has no harmless index.
#define ARRAY_LENGTH(length) ((length) > 0 ? (length) : -1)

// Every work item has a copy, and on a CPU they share one thread's stack.
#define LIMIT_SIZE(variable) \
  STATIC_ASSERT(sizeof(variable) <= 4096, "a variable may hold up to 1,024 numbers")
