// Fills, copies, writes and reads the buffers of a batch's members. One kernel does all four, so that more
// calls merge.

#include "compute/batch/call.cl"
#include "compute/batch/transfer.h"

// The items of a call share out its words, and then the odd bytes at its end.
KERNEL void transfer(BATCH_PARAMETERS) {
  GLOBAL const uint* call = batch_call(calls, first);
  uint kind = call[transfer_kind], size = call[transfer_size], target = call[transfer_target];
  GLOBAL uchar* own = batch_block(memory, call[transfer_block]) + call[transfer_offset];
  GLOBAL uchar* to = kind == transfer_read ? results + 4 * (size_t)target : own;
  GLOBAL const uchar* from = kind == transfer_read   ? own
                             : kind == transfer_copy ? batch_block(memory, target)
                                                     : (GLOBAL const uchar*)(call + transfer_bytes);
  uint words = call[transfer_offset] % 4 == 0 ? size / 4 : 0;
  for (uint i = global_x(); i < words; i += global_width())
    ((GLOBAL uint*)to)[i] = kind == transfer_fill ? target * 0x01010101u : ((GLOBAL const uint*)from)[i];
  for (uint i = 4 * words + global_x(); i < size; i += global_width())
    to[i] = kind == transfer_fill ? (uchar)target : from[i];
}
