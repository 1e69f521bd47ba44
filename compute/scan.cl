// An exclusive prefix sum in levels: sum each chunk, scan those sums, then scan inside each chunk.

KERNEL void sum_chunks(GLOBAL const uint* values, GLOBAL uint* sums, uint count, uint chunk) {
  uint first = global_x() * chunk;
  if (first >= count) return;
  uint sum = 0;
  for (uint i = first; i < min(first + chunk, count); ++i) sum += values[i];
  sums[global_x()] = sum;
}

// `starts` is null at the top level, which is a single chunk.
KERNEL void scan_chunks(GLOBAL uint* values, GLOBAL const uint* starts, uint count, uint chunk) {
  uint first = global_x() * chunk;
  if (first >= count) return;
  uint sum = count > chunk ? starts[global_x()] : 0;
  for (uint i = first; i < min(first + chunk, count); ++i) {
    uint value = values[i];
    values[i] = sum;
    sum += value;
  }
}
