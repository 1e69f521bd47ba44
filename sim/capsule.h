// A plain struct that the host and the kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo {
#endif

// A brush stroke: all within `radius` of a line.
typedef struct {
  float from_x, from_y, to_x, to_y, radius;
  float from_z, to_z;
} Capsule;

#ifndef KERNEL
}  // namespace myxo
#endif
