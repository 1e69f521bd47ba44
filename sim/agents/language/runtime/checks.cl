// The reader of rule code wraps these checks round the operations that C leaves unchecked. Like the
// accessors, each notes a fault and carries on with a harmless value.

#include "sim/agents/language/runtime/accessors.cl"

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

// A compiler assumes that no int overflows, and might use that to prove a check needless. It can assume
// nothing about the value that this returns.
FUNCTION uint hidden_from_optimiser(uint value) {
  volatile uint kept = value;
  return kept;
}

// The plus turns a bool or an enum into an int.
#define WHOLE(value, line) whole_number(world, +(value), fault_fraction, line)
#define DIVISOR(value, line) checked_divisor(world, +(value), line)
#define SHIFT(places) ((places) & 31)

// The reader writes a / b as QUOTIENT(a OVER b), and a /= b as DIVIDE(a BY b). On most devices these turn
// back into / and /=.
#if !OWN_DIVISION
#define QUOTIENT
#define OVER /
#define DIVIDE
#define BY /=
#else
#define OVER ,
#define BY ,
#define QUOTIENT(operands) QUOTIENT_OF(operands)
#define DIVIDE(operands) DIVIDE_PLACE(operands)
#define QUOTIENT_OF(dividend, divisor) typed_quotient(+(dividend), +(divisor))
// The divisor is evaluated first, as with the sign. The `sizeof` gets the compiler's usual message for a
// place that cannot be assigned to.
#define DIVIDE_PLACE(place, divisor) ((void)sizeof((place) /= 1), divide_in_place(+(divisor), &(place)))

// The reader knows no types, so overloads choose between the division of floats and that of whole numbers.
#define DIVISION_OF(Dividend, Divisor, Result, result)                            \
  FUNCTION OVERLOADED Result typed_quotient(Dividend dividend, Divisor divisor) { \
    return result;                                                                \
  }
#define DIVISION_IN(Place, Divisor)                                          \
  FUNCTION OVERLOADED Place divide_in_place(Divisor divisor, Place* place) { \
    return *place = typed_quotient(+*place, divisor);                        \
  }
#define DIVISIONS_BY(Divisor, OfInt, OfUint, OfLong, result)             \
  DIVISION_OF(int, Divisor, OfInt, result)                               \
  DIVISION_OF(uint, Divisor, OfUint, result)                             \
  DIVISION_OF(long, Divisor, OfLong, result)                             \
  DIVISION_OF(float, Divisor, float, quotient(dividend, (float)divisor)) \
  DIVISION_IN(bool, Divisor)                                             \
  DIVISION_IN(int, Divisor)                                              \
  DIVISION_IN(uint, Divisor)                                             \
  DIVISION_IN(float, Divisor)

DIVISIONS_BY(int, int, uint, long, dividend / divisor)
DIVISIONS_BY(uint, uint, uint, long, dividend / divisor)
DIVISIONS_BY(long, long, long, long, dividend / divisor)
DIVISIONS_BY(float, float, float, float, quotient((float)dividend, divisor))
#endif

#define LENGTH_OF(array) (sizeof(array) / sizeof(array[0]))
#define WHOLE_INDEX(index, line) whole_number(world, +index, fault_bad_index, line)
#define PLAIN_INDEX(array, index, line) checked_index(world, WHOLE_INDEX(index, line), LENGTH_OF(array), line)
#define INDEX(array, index, line) \
  checked_index(world, hidden_from_optimiser(WHOLE_INDEX(index, line)), LENGTH_OF(array), line)

// Compilers take a length of 0, and such an array has no harmless index.
#define ARRAY_LENGTH(length) ((length) > 0 ? (length) : -1)

// Every work item has a copy, and on a CPU they share one thread's stack.
#define LIMIT_SIZE(variable) \
  STATIC_ASSERT(sizeof(variable) <= 4096, "a variable may hold up to 1,024 numbers")
