// A sort key is a word that sorts as its float does. No finite float has the key 0 or 0xFFFFFFFF.

FUNCTION uint key_of_float(float value) {
  uint bits = bits_of(value);
  return bits >> 31 != 0 ? ~bits : bits | 0x80000000u;
}

FUNCTION float float_of_key(uint key) {
  return float_from(key >> 31 != 0 ? key & 0x7FFFFFFFu : ~key);
}

// How many of the first `count` sorted keys stand for less than `value`.
FUNCTION int count_below(GLOBAL const uint* keys, uint count, float value) {
  uint low = 0, high = count;
  while (low < high) {
    uint middle = low + (high - low) / 2;
    if (float_of_key(keys[middle]) < value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return (int)low;
}
