// The two styles of picture in three dimensions.

#include "sim/agents/look/splat_3d.cl"
#include "sim/agents/look/trace_volume.cl"

// How strongly an edge of the box shows where a ray meets its surface. That is where two faces are near.
FUNCTION float edge_at(Sight sight, Ray ray, float t) {
  float4 above = place_on(ray, t) - triple(sight.low), below = triple(sight.high) - place_on(ray, t);
  float4 gaps =
      make_float4(smaller(above.x, below.x), smaller(above.y, below.y), smaller(above.z, below.z), 0);
  float second = gaps.x + gaps.y + gaps.z - least_of(gaps) - most_of(gaps);
  return larger(1 - second / (t * sight.spread * larger(1.5f, min(sight.width, sight.height) / 500.0f)), 0);
}

// A pixel that has not been traced yet blends the four of the first pass that are round it.
FUNCTION float4 traced_at(GLOBAL const float4* traced, Sight sight, TracePass pass, int x, int y) {
  if (is_traced(pass, x, y)) return traced[y * sight.width + x];
  int across = x % pass.spacing, down = y % pass.spacing;
  GLOBAL const float4* upper = traced + (y - down) * sight.width + x - across;
  GLOBAL const float4* lower =
      upper + (y - down + pass.spacing < sight.height ? pass.spacing * sight.width : 0);
  int right = x - across + pass.spacing < sight.width ? pass.spacing : 0;
  float share = 1.0f / pass.spacing;
  float4 top = upper[0] + (upper[right] - upper[0]) * (across * share),
         bottom = lower[0] + (lower[right] - lower[0]) * (across * share);
  return top + (bottom - top) * (down * share);
}

// This also clears `splats` for the next frame. It is null if there are no agents.
KERNEL void paint_volume(GLOBAL const float4* RESTRICT traced, GLOBAL const float4* RESTRICT depths,
                         GLOBAL uint4* RESTRICT splats, Sight sight, TracePass pass,
                         GLOBAL const float4* RESTRICT ground, int ground_index, int has_outline,
                         GLOBAL float4* RESTRICT light) {
  int x = global_x(), y = global_y(), pixel = y * sight.width + x;
  if (x >= sight.width || y >= sight.height) return;
  float4 colour = traced_at(traced, sight, pass, x, y), behind = ground[ground_index] * 0.6f,
         outline = make_float4(0.03f, 0.04f, 0.06f, 0);
  Ray ray = ray_through(sight, 1, x + 0.5f, y + 0.5f);
  bool is_outlined = has_outline && ray.enter < ray.leave;
  if (is_outlined) behind = behind + outline * edge_at(sight, ray, ray.leave);
  float clear = colour.w;
  uint4 agents = splats != 0 ? splats[pixel] : make_uint4(0, 0, 0, 0);
  if (agents.w != 0) {
    // Of the cloud's light, only the share that lies in front of the agent is left.
    float before =
        larger(clearness_before(depths, sight, pass, x, y, distance_of_solid(sight, agents.w)), clear);
    colour =
        colour * smaller((1 - before) / larger(1 - clear, 1e-3f), 1) + colour_of_solid(agents.w) * before;
    clear = 0;
  }
  if ((agents.x | agents.y | agents.z | agents.w) != 0) {
    float4 points = make_float4(agents.x, agents.y, agents.z, 0) * (1.0f / light_units);
    colour = colour + points * (1 / (1 + 0.15f * most_of(points)));
    splats[pixel] = make_uint4(0, 0, 0, 0);
  }
  light[pixel] = colour + behind * clear +
                 (is_outlined && ray.enter > 0.05f ? outline * edge_at(sight, ray, ray.enter) : thrice(0));
}

// Shows the cells of one plane that lie on the cutting plane, in the colours of the colour map. `type` is an
// ElementType.
KERNEL void paint_slice(GLOBAL const uchar* elements, int type, ulong first, GLOBAL const uchar* walls,
                        Grid grid, Sight sight, int axis, float place, GLOBAL const float2* levels, int slot,
                        int logarithmic, GLOBAL const float4* colour_map, GLOBAL float4* light) {
  int x = global_x(), y = global_y();
  if (x >= sight.width || y >= sight.height) return;
  Ray ray = ray_through(sight, 1, x + 0.5f, y + 0.5f);
  float4 faces = product(thrice(place) - ray.origin, ray.inverse), colour = thrice(0.003f);
  float t = axis == 0 ? faces.x : axis == 1 ? faces.y : faces.z;
  float4 at = place_on(ray, t);
  Cell cell = cell_in(floor_int(within(at.x, -1, 1e6f)), floor_int(within(at.y, -1, 1e6f)),
                      floor_int(within(at.z, -1, 1e6f)));
  if (t > 0 && is_inside(grid, cell)) {
    size_t index = first + index_of(grid, cell);
    float value = type == 0   ? ((GLOBAL const float*)elements)[index]
                  : type == 1 ? ((GLOBAL const int*)elements)[index]
                              : elements[index];
    colour = is_solid(grid, walls, cell) ? thrice(0.5f)
                                         : colour_map[place_in_colour_map(value, levels[slot], logarithmic)];
  } else if (ray.enter < ray.leave) {
    colour = colour + thrice(0.06f * larger(edge_at(sight, ray, ray.enter), edge_at(sight, ray, ray.leave)));
  }
  light[y * sight.width + x] = colour;
}
