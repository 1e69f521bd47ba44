// Every kernel of a batch has these parameters. A launch has one layer along z for each call that it merges.
#define BATCH_PARAMETERS GLOBAL uchar *memory, GLOBAL const uint *calls, uint first, GLOBAL uchar *results

// The kernels that a batch merges become functions.
#define LARGE_GROUP_FUNCTION FUNCTION

// The words of this work item's call.
FUNCTION GLOBAL const uint* batch_call(GLOBAL const uint* calls, uint first) {
  return calls + calls[first + global_z()];
}

FUNCTION GLOBAL uchar* batch_block(GLOBAL uchar* memory, uint block) {
  return block == 0 ? 0 : memory + (size_t)block * 256;
}
