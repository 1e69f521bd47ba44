// A membrane as the device stores it. The host and the kernels both read this file.
#pragma once

#ifndef KERNEL
namespace myxo::membranes {
#endif

// A membrane's charge is a byte with one of these bits. A position whose byte is 0 holds no membrane.
enum { charge_neutral = 1, charge_plus = 2, charge_minus = 4 };

// A membrane has three indices. Its position is where it is stored, and membranes are stored by label. Its
// number is its index in a Configuration. Its preorder is its index in a depth-first walk from the skin, in
// which the two daughters of a division are adjacent.
typedef struct {
  unsigned parent;  // The parent's position. The skin is its own parent.
  unsigned number;
  unsigned label;
  unsigned depth;  // The skin's is 0.
  // The membrane and its descendants have `size` consecutive preorders.
  unsigned preorder, size;
  unsigned origin;  // Its position, or its mother's, before the last division or dissolution.
  unsigned copies;  // Set only in that older tree: how many membranes it became, or 0 if it dissolved.
} Membrane;

#ifndef KERNEL
}  // namespace myxo::membranes
#endif
