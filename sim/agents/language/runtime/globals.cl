// The world's own variables, and the other values in the buffer of globals.

FUNCTION long parts_of(World* w, float amount, uint site) {
  if (!require(w, magnitude(amount) <= 1e6f, fault_bad_amount, site)) return 0;
  float parts = round_nearest(amount * PARTS_OF_ONE);
  note_rounding(w, amount * PARTS_OF_ONE, parts, note_amount_kept, site);
  return (long)parts;
}

FUNCTION void add_to_sum(World* w, GLOBAL uint* sum, long amount, uint site) {
  require(w, add_wide(sum, amount), fault_sum_overflow, site);
}

FUNCTION GLOBAL uint* sum_for_global(World* w, int word) {
  return w->globals + FIRST_SUM + 2 * (group_x() % sum_slots * GLOBAL_COUNT + word);
}

// In a .model file, the world's own rule sees at once what it adds.
FUNCTION void increase_global(World* w, int word, uint type, long amount, uint site) {
  if (!w->is_world) {
    add_to_sum(w, sum_for_global(w, word), amount, site);
  } else {
    w->globals[word] = word_plus(w->globals[word], type, amount >> 32, (uint)amount);
  }
}

FUNCTION void increase_float_global(World* w, int word, float amount, uint site) {
  if (!w->is_world) {
    add_to_sum(w, sum_for_global(w, word), parts_of(w, amount, site), site);
  } else {
    w->globals[word] =
        bits_of(checked_value(w, float_from(w->globals[word]) + amount, fault_bad_value, site));
  }
}

FUNCTION int count_of(World* w, int breed) {
  return (int)(breed == w->own_breed ? w->launch.population : w->globals[FIRST_COUNT + breed]);
}

FUNCTION void halt(World* w) {
  atomic_max(w->globals + HALT_WORD, 1u);
}

FUNCTION float checked_measure(World* w, int statistic, uint site) {
  GLOBAL const uint* words = w->globals + FIRST_STATISTIC + 2 * statistic;
  return require(w, words[1] != 0, fault_no_measure, site) ? float_from(words[0]) : 0.0f;
}
