// The words that kernels share with CUDA, in OpenCL C 1.2. cuda/prelude.cl defines the same ones.

#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// C only warns of these, where CUDA's C++ refuses them. A kernel that compiles here must compile there.
#pragma clang diagnostic ignored "-Weverything"
#pragma clang diagnostic error "-Wimplicit-function-declaration"
#pragma clang diagnostic error "-Wincompatible-pointer-types"
#pragma clang diagnostic error "-Wint-conversion"

#define KERNEL __kernel
#define LARGE_GROUP_KERNEL KERNEL
#define FUNCTION static inline __attribute__((always_inline))
#define OVERLOADED __attribute__((overloadable))
#define ALL_ZERO {0}
#define STATIC_ASSERT _Static_assert
#define GLOBAL __global
#define RESTRICT restrict
#define UNROLL _Pragma("unroll")
#define LOCAL_ARRAY(type) __local type*
#define IMAGE_IN __read_only image2d_t
#define IMAGE_OUT __write_only image2d_t

#define global_x() ((uint)get_global_id(0))
#define global_y() ((uint)get_global_id(1))
#define global_z() ((uint)get_global_id(2))
#define global_width() ((uint)get_global_size(0))
#define global_height() ((uint)get_global_size(1))
#define local_x() ((uint)get_local_id(0))
#define local_y() ((uint)get_local_id(1))
#define group_y() ((uint)get_group_id(1))
#define group_x() ((uint)get_group_id(0))
#define group_width() ((uint)get_local_size(0))
#define group_barrier() barrier(CLK_LOCAL_MEM_FENCE)
// After this one, the items of a group also see what the others have written to buffers.
#define group_barrier_for_buffers() barrier(CLK_GLOBAL_MEM_FENCE)

#define make_float2(x, y) ((float2)((float)(x), (float)(y)))
#define make_float4(x, y, z, w) ((float4)((float)(x), (float)(y), (float)(z), (float)(w)))
#define make_uint2(x, y) ((uint2)((uint)(x), (uint)(y)))
#define make_uint4(x, y, z, w) ((uint4)((uint)(x), (uint)(y), (uint)(z), (uint)(w)))

#define bits_of(value) as_uint(value)
#define float_from(bits) as_float(bits)
#define read_pixel(image, x, y) read_imagef(image, (int2)(x, y))
#define write_pixel(image, x, y, value) write_imagef(image, (int2)(x, y), value)

// OpenCL 1.2 gives items no way to pool their additions.
#define pooled(amount, cell, plane) (amount)

// OpenCL's own `prefetch` does nothing in PoCL.
#if defined(__x86_64__) || defined(__aarch64__)
#define fetch_for_later(address) __builtin_prefetch(address, 0, 2)
#define fetch_for_writing(address) __builtin_prefetch(address, 1)
#else
#define fetch_for_later(address) ((void)0)
#define fetch_for_writing(address) ((void)0)
#endif

typedef struct {
  float x, y, z, w;
} Quat;

typedef struct {
  float4 columns[4];
} Mat4;

FUNCTION uint high_product(uint a, uint b) {
  return (uint)(((ulong)a * b) >> 32);
}

// Bit 2b + c of the constant `table`, which folds to an instruction or two.
FUNCTION uint4 small_gate(uint table, uint4 b, uint4 c) {
  uint4 result = (table & 1) != 0 ? (uint4)(~0u) : (uint4)(0);
  uint ones = ((table & 1) != 0 ? ~table : table) & 15;
  return result ^ (ones == 2    ? ~b & c
                   : ones == 4  ? b & ~c
                   : ones == 6  ? b ^ c
                   : ones == 8  ? b & c
                   : ones == 10 ? c
                   : ones == 12 ? b
                   : ones == 14 ? b | c
                                : (uint4)(0));
}

// Bit 4a + 2b + c of the constant `table`, for every bit of the inputs.
FUNCTION uint4 gate(uint table, uint4 a, uint4 b, uint4 c) {
  return small_gate(table, b, c) ^ (a & small_gate(table ^ table >> 4, b, c));
}

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), which gives the bits of cuRAND's.
FUNCTION uint4 philox(uint4 counter, uint2 key) {
  uint a = counter.x, b = counter.y, c = counter.z, d = counter.w;
  UNROLL
  for (uint pass = 0; pass < 10; ++pass) {
    ulong first = (ulong)a * 0xD2511F53u;
    ulong second = (ulong)c * 0xCD9E8D57u;
    a = (uint)(second >> 32) ^ b ^ (key.x + pass * 0x9E3779B9u);
    b = (uint)second;
    c = (uint)(first >> 32) ^ d ^ (key.y + pass * 0xBB67AE85u);
    d = (uint)first;
  }
  return make_uint4(a, b, c, d);
}
