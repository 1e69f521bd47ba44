// The world's own variables. Before this file come GLOBAL_COUNT and where each part of `globals` begins.

#include "sim/agents/language/runtime/accessors.cl"

FUNCTION long parts_of(World* w, float amount, uint line) {
  if (!require(w, magnitude(amount) <= 1e6f, fault_bad_amount, line)) return 0;
  float parts = round_nearest(amount * PARTS_OF_ONE);
  note_rounding(w, amount * PARTS_OF_ONE, parts, note_amount_kept, line);
  return (long)parts;
}

FUNCTION void add_to_sum(World* w, GLOBAL uint* sum, long amount, uint line) {
  require(w, add_wide(sum, amount), fault_sum_overflow, line);
}

FUNCTION GLOBAL uint* sum_for_global(World* w, int word) {
  return w->globals + FIRST_SUM + 2 * (group_x() % sum_slots * GLOBAL_COUNT + word);
}

#define DECLARE_FLOAT_GLOBAL(name, word)                                        \
  FUNCTION float global_##name(World* w) {                                      \
    return float_from(w->globals[word]);                                        \
  }                                                                             \
  FUNCTION void set_##name(World* w, float value, uint line) {                  \
    w->globals[word] = bits_of(checked_value(w, value, fault_bad_value, line)); \
  }                                                                             \
  FUNCTION void add_to_##name(World* w, float amount, uint line) {              \
    add_to_sum(w, sum_for_global(w, word), parts_of(w, amount, line), line);    \
  }

#define DECLARE_WHOLE_GLOBAL(type, name, word)                   \
  FUNCTION type global_##name(World* w) {                        \
    return (type)w->globals[word];                               \
  }                                                              \
  FUNCTION void set_##name(World* w, type value, uint line) {    \
    w->globals[word] = (uint)value;                              \
  }                                                              \
  FUNCTION void add_to_##name(World* w, int amount, uint line) { \
    add_to_sum(w, sum_for_global(w, word), amount, line);        \
  }

#define rule_global(name) global_##name(world)
#define rule_set_global(w, name, value) set_##name(w, value, __LINE__)
#define rule_add_to_global(w, name, amount) add_to_##name(w, amount, __LINE__)
#define rule_measure(w, name) \
  checked_value(w, float_from((w)->globals[FIRST_MEASURE + measure_##name]), fault_no_measure, __LINE__)
#define rule_count_of(w, Type) ((int)(w)->globals[FIRST_COUNT + number_of_##Type])
#define rule_halt(w) ((void)atomic_max((w)->globals + HALT_WORD, 1u))
