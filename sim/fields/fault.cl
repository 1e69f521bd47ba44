// Many work items may meet a fault in one launch. So that every device names the same one, the lowest id
// wins. An item's key is the complement of its id, and the highest key is kept. No atomic operation is wide
// enough to keep the 64 bits of details beside the key, so each bit has a word of its own, with the highest
// key of the items whose details have that bit set. The winner's bits are those whose words equal the winning
// key.

#include "sim/fields/fault.h"

// Reads a word that other items may be changing atomically, where an old value does no harm. A checker of
// races cannot know that, so it is given an atomic read.
#ifdef CHECKING_RACES
#define peek(word) atomic_or(word, 0u)
#else
#define peek(word) (*(word))
#endif

// `launch` is any number that tells this launch from those near it. `cause` is a site, times 256, plus a
// kind.
FUNCTION void report_fault(GLOBAL FaultRecord* record, uint launch, int subject, ulong step, uint id,
                           uint cause, uint place) {
  launch |= 1;
  uint first = peek(&record->launch);
  if (first == 0) first = atomic_cmpxchg(&record->launch, 0u, launch);
  if (first == 0) {
    record->subject = subject;
    record->step = step;
  } else if (first != launch) {
    return;
  }
  uint key = max(~id, 1u);
  if (peek(&record->key) > key || atomic_max(&record->key, key) > key) return;
  GLOBAL uint* word = record->keys_of_bits;
  for (ulong details = (ulong)place << 32 | cause; details != 0; details >>= 1, ++word) {
    if (details & 1) atomic_max(word, key);
  }
}
