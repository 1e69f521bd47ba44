// Plain structs that the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

// Positions count 65536ths of a cell, and a whole turn is 2^32, so an agent moves alike in every part of
// the largest world.
typedef struct {
  unsigned x, y, heading, id;
} Body;

// One launch of a rule.
typedef struct {
  unsigned long seed, step;
  unsigned key[4];        // Chooses this launch's shuffles, of bids and of patches.
  unsigned stream;        // Keeps its random numbers apart from those of the step's other launches.
  unsigned first, count;  // The agents to visit, as they are stored.
  unsigned population;
} Pass;

// What has become of an agent's claim.
enum { claim_none, claim_made, claim_won, claim_lost };

// Agents are sorted into tiles of 2^tile_shift cells a side.
enum { tile_shift = 3 };

// Layers are numbered apart from fields, so that mistaking one for the other is caught.
enum { first_layer = 1000 };

#ifndef KERNEL
}  // namespace myxo
#endif
