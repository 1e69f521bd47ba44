// The tree of membranes as the device holds it, for the host and the kernels to read.
#pragma once

#ifndef KERNEL
namespace myxo::membranes {
#endif

// A membrane's charge is a byte with one of these bits. A position whose byte is 0 holds no membrane.
enum { charge_neutral = 1, charge_plus = 2, charge_minus = 4 };

// Membranes are stored by label, and a membrane's position is its place in that order.
typedef struct {
  unsigned parent;  // A position. The skin's is its own.
  unsigned number;  // As in a Configuration.
  unsigned label;
  unsigned depth;  // The skin's is 0.
  // Its turn in a walk from the skin that visits a membrane and then each of its children, with a pair of
  // daughters side by side. The membrane and all that is in it take `size` turns.
  unsigned turn, size;
  unsigned origin;  // Its position, or its mother's, in the tree before the last change of shape.
  unsigned copies;  // In that older tree only: how many it became. It is 0 if it dissolved.
} Membrane;

#ifndef KERNEL
}  // namespace myxo::membranes
#endif
