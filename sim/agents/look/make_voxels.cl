// Turns the planes into voxels, and works out where those are empty and where they lie in shadow.

#include "sim/agents/look/voxels.cl"

// The colours of the things in one voxel, each times its weight, with the sum of the weights in w.
FUNCTION float4 with_more(float4 sum, float4 colour, float weight) {
  colour.w = 1;
  return sum + colour * weight;
}

// What is not quite opaque becomes a cloud.
FUNCTION void add_body(float4* cloud, float4* solid, float4 colour, float opacity) {
  if (opacity == 1) {
    *solid = with_more(*solid, colour, 1);
  } else {
    *cloud = with_more(*cloud, colour, 2 * opacity * opacity);
  }
}

// `strength` is 1 at the usual level.
FUNCTION void add_matter(float4* cloud, float4* solid, VolumeStyle style, float4 colour, float strength) {
  if (style.shape == shape_cloud) {
    float excess = strength - style.threshold / 8;
    *cloud = with_more(*cloud, colour, excess * (0.25f + excess) / (1 + 0.25f * excess));
  } else {
    *solid = with_more(*solid, colour, 0.5f * strength / style.threshold);
  }
}

// Either buffer of voxels is null if it would be empty. Look::update_palette describes the palette.
KERNEL void make_voxels(GLOBAL const float* RESTRICT fields, GLOBAL const int* RESTRICT layers,
                        GLOBAL const uchar* RESTRICT walls, Grid grid, GLOBAL const float2* RESTRICT levels,
                        GLOBAL const float4* RESTRICT palette, Voxels voxels, VolumeStyle style,
                        GLOBAL uint* RESTRICT clouds, GLOBAL uint* RESTRICT solids) {
  int x, y, z;
  if (!find_own(voxels.size, &x, &y, &z)) return;
  uint voxel = index_in(voxels.size, x, y, z);
  size_t index = index_of(grid, cell_in(x * voxels.stride, y * voxels.stride, z * voxels.stride));
  GLOBAL const float4* colours = palette + style.fields * ramp_length;
  GLOBAL const float4* opacities = colours + style.layers + 2;
  float4 cloud = thrice(0), solid = thrice(0);
  if (style.is_coloured) {
    float4 colour = colour_in(parts_of_voxel((style.shape == shape_cloud ? clouds : solids)[voxel]));
    float strength = most_of(colour);
    if (strength > style.threshold / 8)
      add_matter(&cloud, &solid, style, style.shape == shape_cloud ? colour * (1 / strength) : colour,
                 strength);
  }
  for (int field = 0; field < style.fields && !style.is_coloured; ++field) {
    float level = levels[field].y > 0 ? levels[field].y : 1, value = fields[plane_start(grid, field) + index];
    if (!(value > level * style.threshold / 8)) continue;
    float strength = smaller(value / level, 1e4f);
    float4 hue = palette[field * ramp_length +
                         (int)(smaller(1.7f * strength / (strength + 0.7f), 1) * (ramp_length - 1))];
    // The strongest parts of a cloud glow beyond white.
    float glow = style.shape == shape_cloud ? 1 + 0.3f * smaller(strength, 6) : 1;
    if (hue.w > 0) add_matter(&cloud, &solid, style, hue * (hue.w * glow), strength);
  }
  for (int layer = 0; layer < style.layers && !style.is_coloured; ++layer) {
    int held = layers[plane_start(grid, layer) + index];
    if (held > 0)
      add_body(&cloud, &solid, colours[layer] * (0.25f + 0.75f * smaller(held / colours[layer].w, 1.5f)),
               opacities[layer].x);
  }
  if (grid.has_walls && walls[index])
    add_body(&cloud, &solid, colours[style.layers], opacities[style.layers].x);
  if (clouds != 0) clouds[voxel] = cloud.w > 0 ? voxel_of(cloud * (1 / cloud.w), sqrt(cloud.w / densest)) : 0;
  if (solids != 0) solids[voxel] = solid.w > 0 ? voxel_of(solid * (1 / solid.w), solid.w) : 0;
}

// A brick's byte has 1 if it has any cloud, and 2 if it has any solid. That includes the next voxels along
// each axis, with which its own are blended. `shade` is how much light the brick stops.
KERNEL void survey_bricks(GLOBAL const uint* RESTRICT clouds, GLOBAL const uint* RESTRICT solids,
                          Voxels voxels, VolumeStyle style, GLOBAL uchar* RESTRICT bricks,
                          GLOBAL float* RESTRICT shade) {
  int x, y, z, side = 1 << voxels.shift;
  if (!find_own(voxels.bricks, &x, &y, &z)) return;
  uint squares = 0, filled = 0, count = 0;
  int length = min(side + 1, voxels.size[0] - x * side);
  for (int back = z * side; back <= min((z + 1) * side, voxels.size[2] - 1); ++back) {
    for (int down = y * side; down <= min((y + 1) * side, voxels.size[1] - 1); ++down) {
      uint first = index_in(voxels.size, x * side, down, back);
      for (int i = 0; clouds != 0 && i < length; ++i)
        squares += (clouds[first + i] >> 24) * (clouds[first + i] >> 24);
      for (int i = 0; solids != 0 && i < length; ++i) filled += solids[first + i] >> 31;
      count += length;
    }
  }
  uint brick = index_in(voxels.bricks, x, y, z);
  bricks[brick] = (squares > 0) | (filled > 0) << 1;
  shade[brick] = (squares * (densest / (255.0f * 255)) * style.extinction + 0.4f * filled) * side / count;
}

// Adds up the shade along a way from the middle of a brick, as far as the cutting plane.
FUNCTION float shade_along(GLOBAL const float* shade, Voxels voxels, Sight sight, float4 from, float4 way,
                           int most_steps) {
  float sum = 0;
  for (int step = 1; step <= most_steps; ++step) {
    float4 at = from + way * (float)step;
    if (!is_in_sight(sight, at * (float)(voxels.stride << voxels.shift))) break;
    sum += shade[index_in(voxels.bricks, min((int)at.x, voxels.bricks[0] - 1),
                          min((int)at.y, voxels.bricks[1] - 1), min((int)at.z, voxels.bricks[2] - 1))];
  }
  return sum;
}

// For each brick, the share of the lamp's light that reaches it, and of the light from all round.
KERNEL void light_bricks(GLOBAL const float* RESTRICT shade, Voxels voxels, Sight sight, VolumeStyle style,
                         GLOBAL float2* RESTRICT lighting) {
  int x, y, z;
  if (!find_own(voxels.bricks, &x, &y, &z)) return;
  float4 middle = make_float4(x + 0.5f, y + 0.5f, z + 0.5f, 0);
  float around = 0;
  for (int corner = 0; corner < 8; ++corner) {
    float4 way = make_float4((corner & 1) - 0.5f, (corner >> 1 & 1) - 0.5f, (corner >> 2) - 0.5f, 0) * 1.5f;
    around += 0.125f / (1 + 1.3f * shade_along(shade, voxels, sight, middle, way, 3));
  }
  // Light that is scattered more than once makes a shadow lighter than an exponential would.
  float lost = shade_along(shade, voxels, sight, middle, triple(style.lamp), 1000);
  lighting[index_in(voxels.bricks, x, y, z)] = make_float2(1 / (1 + lost * (1 + 0.7f * lost)), around);
}
