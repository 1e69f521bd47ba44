// Maths that gives the same bits on every device. The devices' own sin, exp and the like differ in their
// last digits, so these use only operations that IEEE 754 defines exactly: + - * and fma, and the
// division and square root of division.cl. A `/` here is between constants, which the compiler works out.

#include "compute/division.cl"

#define PI 3.14159265358979f
#define POSITIVE_INFINITY float_from(INFINITY_BITS)
#define NOT_A_NUMBER float_from(NOT_A_NUMBER_BITS)

FUNCTION float magnitude(float x) {
  return float_from(bits_of(x) & 0x7FFFFFFFu);
}

FUNCTION bool is_finite(float x) {
  return magnitude(x) < POSITIVE_INFINITY;
}

// Unlike fmin and fmax, these agree everywhere about the sign of zero. Given a NaN they return `b`.
FUNCTION float smaller(float a, float b) {
  return a < b ? a : b;
}

FUNCTION float larger(float a, float b) {
  return a > b ? a : b;
}

FUNCTION float within(float x, float low, float high) {
  return smaller(larger(x, low), high);
}

FUNCTION int within_int(int x, int low, int high) {
  return x < low ? low : x > high ? high : x;
}

FUNCTION float between(float from, float to, float share) {
  return from + (to - from) * share;
}

// Rises smoothly from 0 at `low` to 1 at `high`.
FUNCTION float smooth_step(float low, float high, float x) {
  float t = within(quotient(x - low, high - low), 0.0f, 1.0f);
  return t * t * (3.0f - 2.0f * t);
}

// Rounds towards zero, stops at the ends of the range, and takes NaN to 0.
FUNCTION int saturating_int(float x) {
  if (x >= 2147483648.0f) return 2147483647;
  if (x <= -2147483648.0f) return -2147483647 - 1;
  return x == x ? (int)x : 0;
}

// For |x| < 2^31.
FUNCTION int floor_int(float x) {
  int whole = (int)x;
  return whole - (x < (float)whole);
}

FUNCTION float round_down(float x) {
#ifdef __CUDACC__
  // This is one instruction. Adding 0 makes a negative zero positive, as the code below does.
  return floorf(x) + 0.0f;
#else
  return magnitude(x) < 8388608.0f ? (float)floor_int(x) : x;
#endif
}

// Halves go up.
FUNCTION float round_nearest(float x) {
  float below = round_down(x);
  return x - below >= 0.5f ? below + 1.0f : below;
}

// Values too small to matter become 0, so that denormals neither differ between devices nor slow a CPU.
FUNCTION float flush_tiny(float x) {
  return magnitude(x) < 1e-30f ? 0.0f : x;
}

// The cosine and sine of `quarters` right angles plus `x` radians, for |x| <= pi/4, by Taylor series.
FUNCTION float2 turn_by_quarters(uint quarters, float x) {
  float square = x * x;
#if ON_CPU && !defined(IN_LANES)
  // The same operations, with both series in one vector, each in the lane where its result belongs.
  int4 turn = (int4)(quarters << 30) + (int4)(0x40000000, 0, 0, 0);
#define FOR_SINE_OR_COSINE(sine, cosine) select((float4)(sine), (float4)(cosine), turn << 1)
  float4 series = FOR_SINE_OR_COSINE(1.0f / 362880, 1.0f / 40320);
  series = fma(series, (float4)(square), FOR_SINE_OR_COSINE(-1.0f / 5040, -1.0f / 720));
  series = fma(series, (float4)(square), FOR_SINE_OR_COSINE(1.0f / 120, 1.0f / 24));
  series = fma(series, (float4)(square), FOR_SINE_OR_COSINE(-1.0f / 6, -0.5f));
  series =
      fma(series * FOR_SINE_OR_COSINE(square, 1), FOR_SINE_OR_COSINE(x, square), FOR_SINE_OR_COSINE(x, 1));
  return as_float4(as_int4(series) ^ (turn & (int)0x80000000)).xy;
#else
  float odd = fma(fma(fma(1.0f / 362880, square, -1.0f / 5040), square, 1.0f / 120), square, -1.0f / 6);
  float even = fma(fma(fma(1.0f / 40320, square, -1.0f / 720), square, 1.0f / 24), square, -0.5f);
  uint sine = bits_of(fma(odd * square, x, x));
  uint cosine = bits_of(fma(even, square, 1.0f));
  // Swapping and negating with masks leaves no branch to mispredict.
  uint swap = (sine ^ cosine) & (0u - (quarters & 1));
  return make_float2(float_from(cosine ^ swap ^ (((quarters + 1) & 2) << 30)),
                     float_from(sine ^ swap ^ ((quarters & 2) << 30)));
#endif
}

// The cosine and sine of a binary angle, in which 2^32 is a whole turn.
FUNCTION float2 unit_vector(uint angle) {
  uint quarters = (angle + 0x20000000u) >> 30;
  return turn_by_quarters(quarters, (float)(int)(angle - (quarters << 30)) * (PI / 2147483648.0f));
}

// For |degrees| <= 1e9. Multiples of 45 up to a turn are exact.
FUNCTION uint binary_angle(float degrees) {
  return (uint)(long)(degrees * 11930464.711f);
}

// From 0 up to, but not including, 360.
FUNCTION float in_degrees(uint angle) {
  return (float)(angle >> 8) * (360.0f / 16777216);
}

// NaN beyond a million radians, where a float no longer resolves a tenth of a radian.
FUNCTION float2 cos_and_sin(float radians) {
  if (!(magnitude(radians) <= 1e6f)) return make_float2(NOT_A_NUMBER, NOT_A_NUMBER);
  float quarters = round_nearest(radians * (2 / PI));
  // pi/2 as the sum of two floats.
  float rest = fma(quarters, 4.37113883e-8f, fma(quarters, -1.57079637f, radians));
  return turn_by_quarters((uint)(int)quarters, rest);
}

FUNCTION float arc_tangent(float y, float x) {
  float across = magnitude(x), up = magnitude(y);
  if (across == 0 && up == 0) return 0;
  float t = up > across ? quotient(across, up) : quotient(up, across);
  // Beyond tan(pi/8), measure from the diagonal, which keeps the series short.
  bool from_diagonal = t > 0.41421356f;
  if (from_diagonal) t = quotient(t - 1, t + 1);
  float square = t * t, series = 0;
  const float factors[] = {1.0f / 17, -1.0f / 15, 1.0f / 13, -1.0f / 11,
                           1.0f / 9,  -1.0f / 7,  1.0f / 5,  -1.0f / 3};
  UNROLL
  for (int term = 0; term < 8; ++term) series = fma(series, square, factors[term]);
  float angle = fma(series * square, t, t) + (from_diagonal ? PI / 4 : 0.0f);
  if (up > across) angle = PI / 2 - angle;
  if (x < 0) angle = PI - angle;
  return y < 0 ? -angle : angle;
}

FUNCTION float exponential(float x) {
  if (!(x > -87.0f)) return x == x ? 0.0f : NOT_A_NUMBER;
  if (x > 88.7228f) return POSITIVE_INFINITY;
  int power = floor_int(fma(x, 1.44269504f, 0.5f));
  // ln 2 as the sum of two floats.
  float rest = fma((float)power, 1.90465421e-9f, fma((float)power, -0.693147182f, x));
  float series = 1;
  const float factors[] = {1.0f / 7, 1.0f / 6, 1.0f / 5, 1.0f / 4, 1.0f / 3, 1.0f / 2, 1.0f};
  UNROLL
  for (int term = 0; term < 7; ++term) series = fma(series * factors[term], rest, 1.0f);
  return float_from(bits_of(series) + ((uint)power << 23));
}

FUNCTION float logarithm(float x) {
  if (!(x >= 0)) return NOT_A_NUMBER;
  if (x < 1.17549435e-38f) return -POSITIVE_INFINITY;
  if (x == POSITIVE_INFINITY) return x;
  // x = 2^power * m with m within a factor of sqrt 2 of 1, and ln m = 2 atanh((m - 1) / (m + 1)).
  int power = (int)(bits_of(x) - 0x3F3504F3u) >> 23;
  float m = float_from(bits_of(x) - ((uint)power << 23));
  float t = quotient(m - 1, m + 1), square = t * t;
  float series =
      fma(fma(fma(fma(2.0f / 9, square, 2.0f / 7), square, 2.0f / 5), square, 2.0f / 3), square, 2.0f);
  return fma((float)power, 0.693147182f, series * t);
}

// Small whole exponents multiply, so pow(3, 2) is exactly 9 and the base may be negative.
FUNCTION float raise(float base, float exponent) {
  bool whole = round_down(exponent) == exponent;
  if (whole && magnitude(exponent) <= 64) {
    float result = 1;
    for (int left = (int)magnitude(exponent); left > 0; left >>= 1, base *= base) {
      if (left & 1) result *= base;
    }
    return exponent < 0 ? quotient(1, result) : result;
  }
  float size = exponential(exponent * logarithm(whole ? magnitude(base) : base));
  return base < 0 && round_down(exponent * 0.5f) != exponent * 0.5f ? -size : size;
}

FUNCTION float hyperbolic_tangent(float x) {
  float square = x * x;
  if (square < 0.04f) return fma(fma(fma(-17.0f / 315, square, 2.0f / 15), square, -1.0f / 3) * square, x, x);
  float size = 1 - quotient(2, exponential(2 * magnitude(x)) + 1);
  return x < 0 ? -size : size;
}
