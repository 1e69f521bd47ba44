// Random numbers as a pure function of a key and a counter, so nothing is stored and nothing repeats.

#include "compute/maths.cl"

// It holds no vectors, as a CPU's compiler can only put plain numbers into the lanes of its own.
typedef struct {
  ulong seed, subsequence;
  uint member;
  uint blocks;               // Of four numbers, drawn so far.
  uint next, second, third;  // What is left of the last block.
  uint left;
} Random;

// The numbers of curand_init(seed, subsequence, offset) with offset = 2^34 * member.
FUNCTION Random start_random(ulong seed, ulong subsequence, uint member) {
  Random random = {seed, subsequence, member, 0, 0, 0, 0, 0};
  return random;
}

FUNCTION uint random_bits(Random* random) {
  uint bits = random->next;
  random->next = random->second;
  random->second = random->third;
  if (random->left == 0) {
    uint4 block = philox(make_uint4(random->blocks++, random->member, (uint)random->subsequence,
                                    (uint)(random->subsequence >> 32)),
                         make_uint2((uint)random->seed, (uint)(random->seed >> 32)));
    bits = block.x, random->next = block.y, random->second = block.z, random->third = block.w;
    random->left = 4;
  }
  random->left -= 1;
  return bits;
}

// From 0 up to, but never, 1.
FUNCTION float random_unit(Random* random) {
  return (float)(random_bits(random) >> 8) * (1.0f / 16777216);
}

FUNCTION uint random_below(Random* random, uint limit) {
  return high_product(random_bits(random), limit);
}

// Box and Muller's transform.
FUNCTION float random_gaussian(Random* random) {
  float radius = square_root(-2.0f * logarithm(1.0f - random_unit(random)));
  return radius * unit_vector(random_bits(random)).x;
}

// A bijection on the numbers up to `mask`, which is one less than 2^bits, chosen by `key`.
FUNCTION uint shuffle_bits(uint value, uint mask, uint bits, uint4 key) {
  uint shift = (bits + 1) / 2;
  value = ((value ^ key.x) * 0x9E3779B1u) & mask;
  value = (((value ^ (value >> shift)) + key.y) * 0x85EBCA6Bu) & mask;
  value = (((value ^ (value >> shift)) + key.z) * 0xC2B2AE35u) & mask;
  value = (((value ^ (value >> shift)) + key.w) * 0x27D4EB2Fu) & mask;
  return value ^ (value >> shift);
}

// A bijection on 0 to `last`: shuffle within the next power of two until the result is in range.
FUNCTION uint shuffle_up_to(uint value, uint last, uint4 key) {
  uint mask = 1, bits = 1;
  for (; mask < last; mask = mask * 2 + 1) ++bits;
  do {
    value = shuffle_bits(value, mask, bits, key);
  } while (value > last);
  return value;
}
