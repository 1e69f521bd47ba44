#include "compute/tally.cl"

// `type` is an ElementType, and `first` and `pitch` count elements.
KERNEL void tally_plane(GLOBAL const uchar* elements, int type, ulong first, int width, int height, int pitch,
                        GLOBAL long* tallies) {
  Tally tally;
  start_tally(&tally);
  FOR_EACH_CELL (x, y, width, height) {
    ulong index = first + (ulong)y * pitch + x;
    uint bits = type == 2 ? elements[index] : ((GLOBAL const uint*)elements)[index];
    if (bits == 0) {
      add_to_extremes(&tally, 0);
      continue;
    }
    if (type == 0) {
      tally_float(&tally, float_from(bits));
    } else {
      tally_int(&tally, (int)bits);
    }
    tally.hash += scramble(((ulong)y * width + x) << 32 | bits);
  }
  store_tally(&tally, tallies);
}

// Folds `count` tallies into one for each row of the launch. An item takes one word of each.
KERNEL void merge_tallies(GLOBAL const long* tallies, uint count, GLOBAL long* merged) {
  uint word = global_x();
  if (word >= TALLY_WORDS) return;
  long result = tallies[global_y() * TALLY_WORDS + word];
  for (uint i = global_y() + global_height(); i < count; i += global_height()) {
    long other = tallies[i * TALLY_WORDS + word];
    if (word <= TALLY_BINS) {
      result = (long)((ulong)result + (ulong)other);
    } else if ((float_from((uint)other) < float_from((uint)result)) == (word == TALLY_BINS + 1)) {
      result = other;
    }
  }
  merged[global_y() * TALLY_WORDS + word] = result;
}
