// What the host tells the kernels that paint membranes.
#pragma once

#ifndef KERNEL
namespace myxo::membranes {
#endif

enum { dye_by_charge, dye_by_label, dye_by_object };
// The palette has the inks that membranes are dyed with, and then the hues of objects.
enum { ink_count = 256, hue_count = 10 };
enum { speck_grid = 5, speck_sites = speck_grid * speck_grid, speck_slots = 4096 };
enum { dish_tile = 16 };
// No membrane has this turn or position.
enum { nobody = 0x7FFFFFFF };

// The hints of a membrane's objects. They are kept in the slot that its turn falls on.
typedef struct {
  unsigned turn;
  // For each site, 0 if it is empty and otherwise one more than a hue.
  unsigned char before[speck_sites], now[speck_sites];
} Specks;

// One frame. Places are measured from the middle of the skin, in its radii.
typedef struct Shot {
  int width, height;
  // The frame's middle is the sum of two floats, since one cannot resolve a membrane among millions.
  float x, y, fine_x, fine_y;
  float pixel;
  float progress;            // From 0 as a step is taken, to 1 when its changes are all shown.
  float clock;               // In seconds, for what sways.
  float phase;               // Of the seed.
  int smallest_with_specks;  // A radius in pixels.
  int is_plain;
  unsigned chosen;  // A turn.
  float ground_red, ground_green, ground_blue;
#ifndef KERNEL
  bool operator==(const Shot&) const = default;
#endif
} Shot;

// A membrane of the dish, in the frame's pixels.
typedef struct {
  float x, y, radius, per_radius;
  float reach;  // It adds no light beyond this.
  float phase;  // It turns the specks, and shapes the wall.
  float size;
  float red, green, blue;
  float lobes[4];  // The wall's second and third harmonics.
  unsigned turn;   // It is `nobody` for one that is bursting.
  unsigned depth;
  unsigned family;  // Equal for those that were one membrane before the step.
} Disc;

// A membrane of the map, which keeps them by turn.
typedef struct {
  unsigned size;    // Its top bit is set if it has just been born of a division.
  unsigned parent;  // A turn.
} Stop;

// What lies at a pixel of the map.
typedef struct {
  unsigned position, turn;
  float radius;  // In pixels.
} Sighting;

#ifndef KERNEL
}  // namespace myxo::membranes
#endif
