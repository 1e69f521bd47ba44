// Sums, extremes and hashes that do not depend on the order of their terms, so that every device and every
// storage order gives the same bits. A float is a 24-bit integer times a power of two. Adding those
// integers into one 64-bit bin for every eight powers is exact for up to 2^32 terms.

#define TALLY_BINS 32
#define TALLY_WORDS (TALLY_BINS + 3)

typedef struct {
  long bins[TALLY_BINS];
  ulong hash;
  float least, most;
} Tally;

// Deals a plane's cells out among the items of a launch from Tallier::range().
#define FOR_EACH_CELL(x, y, width, height)                            \
  for (uint y = global_y(); y < (uint)(height); y += global_height()) \
    for (uint x = global_x(); x < (uint)(width); x += global_width())

FUNCTION void start_tally(Tally* tally) {
  for (int i = 0; i < TALLY_BINS; ++i) tally->bins[i] = 0;
  tally->hash = 0;
  tally->least = float_from(0x7F800000u);
  tally->most = float_from(0xFF800000u);
}

FUNCTION void add_to_bins(Tally* tally, float value) {
  uint bits = bits_of(value);
  uint exponent = (bits >> 23) & 255;
  if (exponent == 0) return;
  long size = (long)((bits & 0x7FFFFF) | 0x800000) << (exponent & 7);
  tally->bins[exponent >> 3] += value < 0 ? -size : size;
}

FUNCTION void add_to_extremes(Tally* tally, float value) {
  // The two zeros compare equal, so whichever came first would stay. Adding 0 would make both positive, but
  // Mesa's compiler drops such an addition.
  value = float_from(bits_of(value) == 0x80000000u ? 0 : bits_of(value));
  if (value < tally->least) tally->least = value;
  if (value > tally->most) tally->most = value;
}

FUNCTION void tally_float(Tally* tally, float value) {
  add_to_bins(tally, value);
  add_to_extremes(tally, value);
}

FUNCTION void tally_int(Tally* tally, int value) {
  add_to_bins(tally, (float)(value & ~255));
  add_to_bins(tally, (float)(value & 255));
  add_to_extremes(tally, (float)value);
}

// The finaliser of SplitMix64: a bijection in which every bit affects every other.
FUNCTION ulong scramble(ulong bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ul;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBul;
  return bits ^ (bits >> 31);
}

FUNCTION GLOBAL long* own_words(GLOBAL long* tallies) {
  return tallies + (global_y() * global_width() + global_x()) * TALLY_WORDS;
}

// Goes on with the tally that an earlier launch of the same range stored.
FUNCTION void resume_tally(Tally* tally, GLOBAL long* tallies) {
  for (int i = 0; i < TALLY_BINS; ++i) tally->bins[i] = own_words(tallies)[i];
  tally->hash = (ulong)own_words(tallies)[TALLY_BINS];
  tally->least = float_from((uint)own_words(tallies)[TALLY_BINS + 1]);
  tally->most = float_from((uint)own_words(tallies)[TALLY_BINS + 2]);
}

FUNCTION void store_tally(const Tally* tally, GLOBAL long* tallies) {
  GLOBAL long* words = own_words(tallies);
  for (int i = 0; i < TALLY_BINS; ++i) words[i] = tally->bins[i];
  words[TALLY_BINS] = (long)tally->hash;
  words[TALLY_BINS + 1] = bits_of(tally->least);
  words[TALLY_BINS + 2] = bits_of(tally->most);
}
