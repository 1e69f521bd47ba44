// Plain structs that the host and the kernels which paint a volume both read.
#pragma once

#ifndef KERNEL
namespace myxo::agents {
#endif

// The camera, and the box of the world that is left by the cutting plane. Lengths are in cells.
typedef struct {
  float eye[3], right[3], down[3], forward[3];
  float low[3], high[3];
  float spread;    // The width of a pixel at a distance of 1.
  float farthest;  // No part of the world is further along `forward`.
  float span;      // No part is nearer than `farthest` by more than this.
  int width, height;
} Sight;

// The picture is made from voxels, each of which stands for a cube of `stride` cells a side. A brick is a
// cube of 2^shift voxels a side.
typedef struct {
  int size[3], bricks[3];
  int stride, shift;
} Voxels;

enum { shape_cloud, shape_surface, shape_cubes };

// How the planes become voxels, and those become light.
typedef struct {
  int fields, layers;
  int is_coloured;  // A rule has already left the colours of the patches in the voxels.
  int shape;
  float threshold;
  float extinction;  // Of a cloud of density 1, for each voxel.
  float shadows;
  float step;     // Between the samples of a cloud, in voxels.
  float lamp[3];  // The way to the lamp.
} VolumeStyle;

// A pass traces one pixel in each square of `spacing` pixels a side. `number` counts the passes since the
// picture last changed, and after `spacing` squared of them the pixels are traced again, at other places
// within them.
typedef struct {
  int spacing, number;
} TracePass;

#ifndef KERNEL
}  // namespace myxo::agents
#endif
