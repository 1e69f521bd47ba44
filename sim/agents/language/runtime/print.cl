// `print` keeps the words of the agents with the lowest ids, in whatever order they happen to run.
//
// The buffer begins with the number of records, and then the lowest ids that have printed so far, as their
// complements in falling order. An id finds its place by swapping itself down the list with atomic
// operations. Only an agent that gets a place writes records, so there are few.

FUNCTION bool joins_printers(GLOBAL uint* keys, uint id) {
  uint own = ~id, key = own;
  bool has_place = false;
  for (int i = 0; i < listed_printers && key != 0 && key >= peek(keys + listed_printers - 1); ++i) {
    uint before = atomic_max(keys + i, key);
    has_place = has_place || (key == own && before <= key);
    key = before == key ? 0 : min(before, key);
  }
  return has_place;
}

FUNCTION void print_word(World* w, int bits, uint site) {
  if (w->prints == 0 || w->printed >= most_printed_words) return;
  if (w->printed == 0 && !joins_printers(w->prints + 1, w->own_id)) {
    w->printed = most_printed_words;
    return;
  }
  uint index = atomic_add(w->prints, 1u);
  PrintRecord record = {w->own_id, w->printed++, site, bits};
  if (index < most_print_records) ((GLOBAL PrintRecord*)(w->prints + 1 + listed_printers))[index] = record;
}
