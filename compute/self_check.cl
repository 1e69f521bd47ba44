// A sample of what identical runs depend on. compute/self_check.cpp compares the results with the host's.

#include "compute/division.cl"

KERNEL void sample_arithmetic(GLOBAL const float4* inputs, uint count, GLOBAL float* results) {
  uint i = global_x();
  if (i >= count) return;
  float x = inputs[i].x, y = inputs[i].y, z = inputs[i].z;
  results[i] = x * y + z;
  results[count + i] = (x + z) - z;
  results[2 * count + i] = fma(x, y, z);
  results[3 * count + i] = quotient(x, y);
  results[4 * count + i] = square_root(x);
}
