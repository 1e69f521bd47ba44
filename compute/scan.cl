// An exclusive prefix sum in levels: sum each chunk, scan those sums, then scan inside each chunk.
// A chunk is a multiple of four values, which are moved together as far as the count allows.

KERNEL void sum_chunks(GLOBAL const uint* values, GLOBAL uint* sums, uint count, uint chunk) {
  uint i = global_x() * chunk, end = min(i + chunk, count), sum = 0;
  if (i >= count) return;
  for (; i + 4 <= end; i += 4) {
    uint4 four = ((GLOBAL const uint4*)values)[i / 4];
    sum += four.x + four.y + four.z + four.w;
  }
  for (; i < end; ++i) sum += values[i];
  sums[global_x()] = sum;
}

// `starts` is null at the top level, which is a single chunk.
KERNEL void scan_chunks(GLOBAL uint* values, GLOBAL const uint* starts, uint count, uint chunk) {
  uint i = global_x() * chunk, end = min(i + chunk, count);
  if (i >= count) return;
  uint sum = count > chunk ? starts[global_x()] : 0;
  for (; i + 4 <= end; i += 4) {
    uint4 four = ((GLOBAL const uint4*)values)[i / 4];
    ((GLOBAL uint4*)values)[i / 4] =
        make_uint4(sum, sum + four.x, sum + four.x + four.y, sum + four.x + four.y + four.z);
    sum += four.x + four.y + four.z + four.w;
  }
  for (; i < end; ++i) {
    uint value = values[i];
    values[i] = sum;
    sum += value;
  }
}
