// Drawing agents. Their light adds up in three whole numbers for each pixel, so the order does not matter.

#include "sim/agents/engine/body.cl"
#include "sim/agents/look/paint_types.h"

typedef struct {
  float red, green, blue;
} Colour;

FUNCTION float2 pixel_of(ViewTransform view, Body body) {
  float x = (float)((int)(body.x >> 16) - view.cell_x) + (float)(body.x & 0xFFFF) / 65536.0f;
  float y = (float)((int)(body.y >> 16) - view.cell_y) + (float)(body.y & 0xFFFF) / 65536.0f;
  float pixels_per_cell = 1 / view.cells_per_pixel;
  return make_float2((x - view.x) * pixels_per_cell, (y - view.y) * pixels_per_cell);
}

FUNCTION bool is_drawn(ViewTransform view, AgentStyle style, Body body, float2 at) {
  float margin = style.length + 1;
  return thinning_key(body) <= style.share && at.x > -margin && at.y > -margin &&
         at.x < view.width + margin && at.y < view.height + margin;
}

FUNCTION void add_light(GLOBAL uint* splats, ViewTransform view, int x, int y, float4 light) {
  if ((uint)x >= (uint)view.width || (uint)y >= (uint)view.height) return;
  GLOBAL uint* pixel = splats + 3 * (y * view.width + x);
  atomic_add(pixel, (uint)(int)(light.x + 0.5f));
  atomic_add(pixel + 1, (uint)(int)(light.y + 0.5f));
  atomic_add(pixel + 2, (uint)(int)(light.z + 0.5f));
}

// A dart of length 1 that points along x: how far a point lies inside it.
FUNCTION float inside_dart(float along, float across) {
  float side = 0.33f * (0.55f - along) - 0.944f * magnitude(across);
  float notch = 0.86f * (along + 0.25f) + 0.51f * magnitude(across);
  return smaller(side, notch);
}

FUNCTION void draw_agent(GLOBAL uint* splats, ViewTransform view, AgentStyle style, float2 at, uint heading,
                         float4 colour) {
  float4 light =
      make_float4(within(colour.x, 0, 100), within(colour.y, 0, 100), within(colour.z, 0, 100), 0) *
      (style.gain * light_units);
  if (style.length > 0) {
    float2 unit = unit_vector(heading);
    float reach = 0.6f * style.length + 0.5f, shrink = 1 / style.length;
    for (int y = max(floor_int(at.y - reach), 0); y < smaller(at.y + reach, view.height); ++y) {
      for (int x = max(floor_int(at.x - reach), 0); x < smaller(at.x + reach, view.width); ++x) {
        float right = (x + 0.5f - at.x) * shrink, up = (at.y - y - 0.5f) * shrink;
        float depth = inside_dart(right * unit.x + up * unit.y, up * unit.x - right * unit.y);
        float cover = smaller(depth * style.length + 0.5f, 1);
        if (cover > 0) add_light(splats, view, x, y, light * cover);
      }
    }
  } else if (style.smooth) {
    int x = floor_int(at.x - 0.5f), y = floor_int(at.y - 0.5f);
    float right = at.x - 0.5f - x, down = at.y - 0.5f - y;
    add_light(splats, view, x, y, light * ((1 - right) * (1 - down)));
    add_light(splats, view, x + 1, y, light * (right * (1 - down)));
    add_light(splats, view, x, y + 1, light * ((1 - right) * down));
    add_light(splats, view, x + 1, y + 1, light * (right * down));
  } else {
    add_light(splats, view, floor_int(at.x), floor_int(at.y), light);
  }
}
