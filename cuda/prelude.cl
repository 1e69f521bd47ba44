// The words that kernels share with OpenCL, in CUDA C++. opencl/prelude.cl defines the same ones.

#include <curand_philox4x32_x.h>

#define KERNEL extern "C" __global__
// A kernel with few enough registers for a group of 1,024 work items.
#define LARGE_GROUP_KERNEL KERNEL __launch_bounds__(1024)
#define FUNCTION static __device__ __forceinline__
#define OVERLOADED
#define ALL_ZERO \
  {              \
  }
#define STATIC_ASSERT static_assert
#define GLOBAL
#define RESTRICT __restrict__
#define UNROLL _Pragma("unroll")
#define LOCAL_ARRAY(type) LocalArray<type>
#define IMAGE_IN Surface
#define IMAGE_OUT Surface
#define ON_CPU 0
#define OWN_DIVISION FALLBACKS

#define global_x() (blockIdx.x * blockDim.x + threadIdx.x)
#define global_y() (blockIdx.y * blockDim.y + threadIdx.y)
#define global_z() (blockIdx.z)
#define global_width() (gridDim.x * blockDim.x)
#define global_height() (gridDim.y * blockDim.y)
#define local_x() (threadIdx.x)
#define local_y() (threadIdx.y)
#define group_y() (blockIdx.y)
#define group_x() (blockIdx.x)
#define group_width() (blockDim.x)
#define group_barrier() __syncthreads()
#define group_barrier_for_buffers() __syncthreads()

#define atomic_add atomicAdd
#define atomic_min atomicMin
#define atomic_max atomicMax
#define atomic_or atomicOr
#define atomic_xchg atomicExch
#define atomic_cmpxchg atomicCAS
#define bits_of __float_as_uint
#define float_from __uint_as_float
#define high_product __umulhi
#define popcount __popc
#define clz __clz
#define philox curand_Philox4x32_10
#define fetch_for_later(address) ((void)0)
#define fetch_for_writing(address) ((void)0)

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

struct Quat {
  float x, y, z, w;
};

struct Mat4 {
  float4 columns[4];
};

FUNCTION float4 operator+(float4 a, float4 b) {
  return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

FUNCTION float4 operator-(float4 a, float4 b) {
  return make_float4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

FUNCTION float4 operator*(float4 a, float scale) {
  return make_float4(a.x * scale, a.y * scale, a.z * scale, a.w * scale);
}

#if __CUDA_ARCH__ < 700 || FALLBACKS
// Before compute capability 7.0 a lane has no quick way to find its peers, so each makes its own addition.
#define pooled(amount, cell, plane) (amount)
#else
// Lanes of a warp that would add the same small amount to one place leave it to the first of them, which gets
// their total. The others get 0. A place is a cell and a plane below 256.
FUNCTION int pooled(int amount, uint cell, uint plane) {
  if (amount < -0x800000 || amount >= 0x800000) return amount;
  uint peers = __match_any_sync(__activemask(), (ulong)((uint)amount << 8 | plane) << 32 | cell);
  uint lower_lanes;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lower_lanes));
  return (peers & lower_lanes) == 0 ? amount * __popc(peers) : 0;
}
#endif

// Bit 4a + 2b + c of the constant `table`, for every bit of three uint4s.
#define gate(table, a, b, c) gate_of<table>(a, b, c)

template <uint table>
FUNCTION uint gate_of(uint a, uint b, uint c) {
  uint result;
  asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "n"(table));
  return result;
}

template <uint table>
FUNCTION uint4 gate_of(uint4 a, uint4 b, uint4 c) {
  return make_uint4(gate(table, a.x, b.x, c.x), gate(table, a.y, b.y, c.y), gate(table, a.z, b.z, c.z),
                    gate(table, a.w, b.w, c.w));
}

FUNCTION uint4 operator&(uint4 a, uint4 b) {
  return make_uint4(a.x & b.x, a.y & b.y, a.z & b.z, a.w & b.w);
}

FUNCTION uint4 operator|(uint4 a, uint4 b) {
  return make_uint4(a.x | b.x, a.y | b.y, a.z | b.z, a.w | b.w);
}

FUNCTION uint4 operator^(uint4 a, uint4 b) {
  return make_uint4(a.x ^ b.x, a.y ^ b.y, a.z ^ b.z, a.w ^ b.w);
}

FUNCTION uint4 operator~(uint4 a) {
  return make_uint4(~a.x, ~a.y, ~a.z, ~a.w);
}

// CUDA has one block of shared memory for a launch, so each local argument is an offset into it.
extern __shared__ __align__(16) uchar shared_memory[];

template <class Element>
struct LocalArray {
  uint offset;
  __device__ Element& operator[](uint index) const { return ((Element*)(shared_memory + offset))[index]; }
};

struct Surface {
  cudaSurfaceObject_t object;
  int holds_floats;
};

FUNCTION float4 read_pixel(Surface image, int x, int y) {
  if (image.holds_floats) return surf2Dread<float4>(image.object, x * 16, y);
  uchar4 pixel = surf2Dread<uchar4>(image.object, x * 4, y);
  return make_float4(pixel.x / 255.0f, pixel.y / 255.0f, pixel.z / 255.0f, pixel.w / 255.0f);
}

FUNCTION uchar to_byte(float value) {
  return (uchar)__float2int_rn(__saturatef(value) * 255.0f);
}

FUNCTION void write_pixel(Surface image, int x, int y, float4 value) {
  if (image.holds_floats) {
    surf2Dwrite(value, image.object, x * 16, y);
  } else {
    uchar4 pixel = make_uchar4(to_byte(value.x), to_byte(value.y), to_byte(value.z), to_byte(value.w));
    surf2Dwrite(pixel, image.object, x * 4, y);
  }
}
