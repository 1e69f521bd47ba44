// Division and square roots that are correctly rounded on every device. Code that affects a world's state or
// its measures calls `quotient` and `square_root`, and never divides floats with `/` or calls `sqrt`.
//
// Where a device does not promise correct rounding, OWN_DIVISION is 1 and the routines here take over. Each
// takes an estimate from the device's `rsqrt`, and corrects it with the exact remainder in integers. So they
// need no `fma`, which some devices emulate slowly, and it does not matter if the device flushes denormals.
// OpenCL lets `rsqrt` be wrong by two units in the last place, and these routines allow for six.

#define SIGN_BIT 0x80000000u
#define INFINITY_BITS 0x7F800000u
#define NOT_A_NUMBER_BITS 0x7FC00000u

// A number that is significand * 2^(exponent - 150), where the significand has exactly 24 bits.
typedef struct {
  uint significand;
  int exponent;
} Unpacked;

// `bits` are those of a float with no sign. Zero, infinity and NaN give numbers that are harmless to use.
FUNCTION Unpacked unpack_float(uint bits) {
  int shift = bits < 0x800000u ? (int)clz(bits | 1u) - 8 : 0;
  Unpacked number = {(bits << shift & 0x7FFFFFu) | 0x800000u, max((int)(bits >> 23), 1) - shift};
  return number;
}

// The bits of the float that is nearest to (digits + a fraction) * 2^(exponent - 151), where `digits` has
// exactly 25 bits. A tie goes to the even neighbour.
FUNCTION uint pack_float(uint digits, bool has_fraction, int exponent) {
  if (exponent > 254) return INFINITY_BITS;
  // A denormal keeps fewer digits.
  int dropped = min(max(1 - exponent, 0), 25) + 1;
  uint kept = digits >> dropped, rest = digits - (kept << dropped), halfway = 1u << (dropped - 1);
  bool rounds_up = rest > halfway || (rest == halfway && (has_fraction || (kept & 1) != 0));
  // The leading digit adds 1 to the exponent, and so does a carry from the rounding.
  return ((uint)max(exponent - 1, 0) << 23) + kept + (rounds_up ? 1 : 0);
}

FUNCTION float own_quotient(float dividend, float divisor) {
  uint top_bits = bits_of(dividend) & ~SIGN_BIT, bottom_bits = bits_of(divisor) & ~SIGN_BIT;
  Unpacked top = unpack_float(top_bits), bottom = unpack_float(bottom_bits);
  int shift = top.significand < bottom.significand ? 1 : 0;
  uint above = top.significand << shift, below = bottom.significand;

  // The digits are above * 2^24 / below, rounded down. The remainder of an estimate is so small that its low
  // 32 bits are the whole of it.
  float root = rsqrt((float)below), reciprocal = root * root;
  uint digits = (uint)((float)above * reciprocal * 16777216.0f);
  digits += (uint)(int)rint((float)(int)((above << 24) - digits * below) * reciprocal);
  int remainder = (int)((above << 24) - digits * below);
  digits -= remainder < 0 ? 1 : 0;
  uint bits = pack_float(digits, remainder != 0, top.exponent - bottom.exponent + 127 - shift);

  bool is_zero = top_bits == 0 || bottom_bits == INFINITY_BITS;
  bool is_infinite = bottom_bits == 0 || top_bits == INFINITY_BITS;
  if (top_bits > INFINITY_BITS || bottom_bits > INFINITY_BITS || (is_zero && is_infinite))
    return float_from(NOT_A_NUMBER_BITS);
  uint sign = (bits_of(dividend) ^ bits_of(divisor)) & SIGN_BIT;
  return float_from(sign | (is_zero ? 0 : is_infinite ? INFINITY_BITS : bits));
}

FUNCTION float own_square_root(float x) {
  uint bits = bits_of(x);
  Unpacked number = unpack_float(bits & ~SIGN_BIT);
  // This shift leaves an even power of two.
  uint square = number.significand << (2 - (number.exponent & 1));

  // The digits are the root of square * 2^24, rounded down.
  float reciprocal = rsqrt((float)square);
  uint digits = (uint)((float)square * reciprocal * 4096.0f);
  digits += (uint)(int)rint((float)(int)((square << 24) - digits * digits) * reciprocal * 0x1p-13f);
  int remainder = (int)((square << 24) - digits * digits);
  digits -= remainder < 0 ? 1 : 0;

  if (bits == 0 || bits == SIGN_BIT || bits == INFINITY_BITS) return x;
  if (bits > INFINITY_BITS) return float_from(NOT_A_NUMBER_BITS);
  return float_from(pack_float(digits, remainder != 0, (number.exponent + 127) >> 1));
}

FUNCTION float quotient(float dividend, float divisor) {
#if OWN_DIVISION
  return own_quotient(dividend, divisor);
#else
  return dividend / divisor;
#endif
}

FUNCTION float square_root(float x) {
#if OWN_DIVISION
  return own_square_root(x);
#else
  return sqrt(x);
#endif
}
