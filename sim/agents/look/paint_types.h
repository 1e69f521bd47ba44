// Plain structs that the host and the painting kernels both read.
#pragma once

#ifndef KERNEL
namespace myxo::agents {
#endif

// The frame's top left corner is at (cell_x + x, cell_y + y). Keeping the whole cells apart leaves the
// floats their precision in a large world.
typedef struct {
  int width, height;
  int cell_x, cell_y;
  float x, y;
  float cells_per_pixel;
} ViewTransform;

// How one breed is drawn.
typedef struct {
  float red, green, blue;  // Used if no rule gives the colour.
  float gain;              // The light of one agent.
  float length;            // In pixels. At 0 an agent is a point, shared between four pixels if `smooth`.
  int smooth;
  unsigned share;  // Out of 2^32, how many of the agents are drawn.
} AgentStyle;

// How the planes are put together.
typedef struct {
  int fields, layers, has_agents;
  int is_coloured;  // A rule has already painted the patches.
  int shown;        // The plane that the plain style shows.
  int logarithmic;
  float memory;  // How much of the last frame's agents remains.
  float shapes;  // 1 when agents are drawn as shapes, and 0 when they are points of light.
  float relief;
} Blend;

enum {
  ramp_length = 64,     // The palette starts with this many colours for each field.
  light_units = 16384,  // Agents' light adds up as whole numbers of these parts.
  level_samples = 192,  // A plane's level is estimated from a lattice of so many cells a side.
  level_bins = 2048
};

#ifndef KERNEL
}  // namespace myxo::agents
#endif
