// What the host and the kernel `transfer` agree on.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

// The words of a call. The block and the offset in bytes are those of the member's buffer. The target is a
// fill's byte, the block that a copy comes from, or the word of the results that a read goes to. A write's
// bytes follow.
enum { transfer_kind = 1, transfer_block, transfer_offset, transfer_size, transfer_target, transfer_bytes };

enum { transfer_fill, transfer_copy, transfer_write, transfer_read };

#ifndef KERNEL
}  // namespace myxo
#endif
