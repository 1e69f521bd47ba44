// Follows a ray through the voxels for each pixel. It first looks for a solid, and then adds up the cloud in
// front of that. Places are in voxels, and a ray's `t` is its distance along the camera's `forward`, in
// cells.

#include "sim/agents/look/voxels.cl"

typedef struct {
  float4 origin, way, inverse;
  float enter, leave;
  float voxel;  // The t that it takes to cross one.
} Ray;

FUNCTION float4 place_on(Ray ray, float t) {
  return ray.origin + ray.way * t;
}

FUNCTION float inverse_of(float x) {
  return magnitude(x) > 1e-9f ? 1 / x : 1e9f;
}

// The t at which a ray passes each of three faces of a box. With a `side` of 1 they are those that it leaves
// by.
FUNCTION float4 faces_of(Ray ray, float4 low, float4 high, int side) {
  float4 corner =
      make_float4((ray.inverse.x > 0) == side ? high.x : low.x, (ray.inverse.y > 0) == side ? high.y : low.y,
                  (ray.inverse.z > 0) == side ? high.z : low.z, 0);
  return product(corner - ray.origin, ray.inverse);
}

FUNCTION Ray ray_through(Sight sight, int stride, float x, float y) {
  float scale = 1.0f / stride;
  Ray ray = {triple(sight.eye) * scale, way_through(sight, x, y) * scale};
  ray.inverse = make_float4(inverse_of(ray.way.x), inverse_of(ray.way.y), inverse_of(ray.way.z), 0);
  ray.enter = larger(most_of(faces_of(ray, triple(sight.low) * scale, triple(sight.high) * scale, 0)), 0.05f);
  ray.leave = least_of(faces_of(ray, triple(sight.low) * scale, triple(sight.high) * scale, 1));
  ray.voxel = 1 / sqrt(dot3(ray.way, ray.way));
  return ray;
}

// The lowest of the eight voxels that are blended at a place, and the way from its middle.
typedef struct {
  int x, y, z;
  float4 share;
} Corner;

FUNCTION Corner corner_at(const int* size, float4 at) {
  at = make_float4(within(at.x - 0.5f, 0, size[0] - 1), within(at.y - 0.5f, 0, size[1] - 1),
                   within(at.z - 0.5f, 0, size[2] - 1), 0);
  Corner corner = {(int)at.x, (int)at.y, (int)at.z};
  corner.share = at - make_float4(corner.x, corner.y, corner.z, 0);
  return corner;
}

// Blends the first and the third byte of two words, and leaves each in 16 bits.
FUNCTION uint blend_pairs(uint from, uint to, uint share) {
  return (from & 0xFF00FF) * (256 - share) + (to & 0xFF00FF) * share;
}

FUNCTION uint blend_bytes(uint from, uint to, uint share) {
  return ((blend_pairs(from, to, share) + 0x800080) >> 8 & 0xFF00FF) |
         ((blend_pairs(from >> 8, to >> 8, share) + 0x800080) & 0xFF00FF00);
}

FUNCTION float4 blend_voxels(GLOBAL const uint* all, Voxels voxels, Corner at) {
  GLOBAL const uint* first = all + index_in(voxels.size, at.x, at.y, at.z);
  uint right = at.x + 1 < voxels.size[0], down = at.y + 1 < voxels.size[1] ? voxels.size[0] : 0;
  GLOBAL const uint* second = first + (at.z + 1 < voxels.size[2] ? voxels.size[0] * voxels.size[1] : 0);
  uint across = (uint)(at.share.x * 256), lower = (uint)(at.share.y * 256), back = (uint)(at.share.z * 256);
  uint front = blend_bytes(blend_bytes(first[0], first[right], across),
                           blend_bytes(first[down], first[down + right], across), lower);
  uint behind = blend_bytes(blend_bytes(second[0], second[right], across),
                            blend_bytes(second[down], second[down + right], across), lower);
  uint even = blend_pairs(front, behind, back), odd = blend_pairs(front >> 8, behind >> 8, back);
  return make_float4((int)(even & 0xFFFF), (int)(odd & 0xFFFF), (int)(even >> 16), (int)(odd >> 16)) *
         (1.0f / (255 * 256));
}

FUNCTION float strength_at(GLOBAL const uint* all, Voxels voxels, float4 at) {
  return blend_voxels(all, voxels, corner_at(voxels.size, at)).w;
}

// Returns the t at which the ray leaves this corner's brick, if that lacks the `kind` of survey_bricks, or
// else `t`.
FUNCTION float past_empty(GLOBAL const uchar* bricks, Voxels voxels, Ray ray, Corner at, int kind, float t) {
  int x = at.x >> voxels.shift, y = at.y >> voxels.shift, z = at.z >> voxels.shift;
  if (bricks[index_in(voxels.bricks, x, y, z)] & kind) return t;
  float side = 1 << voxels.shift;
  float4 low = make_float4(x, y, z, 0) * side + thrice(0.5f);
  return larger(least_of(faces_of(ray, low, low + thrice(side), 1)), t) + 0.02f * ray.voxel + 1e-6f * t;
}

FUNCTION float2 lighting_at(GLOBAL const float2* lighting, Voxels voxels, float4 place) {
  Corner at = corner_at(voxels.bricks, place * (1.0f / (1 << voxels.shift)));
  float lamp = 0, around = 0;
  UNROLL
  for (int k = 0; k < 8; ++k) {
    float weight = (k & 1 ? at.share.x : 1 - at.share.x) * (k & 2 ? at.share.y : 1 - at.share.y) *
                   (k & 4 ? at.share.z : 1 - at.share.z);
    float2 light = lighting[index_in(voxels.bricks, min(at.x + (k & 1), voxels.bricks[0] - 1),
                                     min(at.y + (k >> 1 & 1), voxels.bricks[1] - 1),
                                     min(at.z + (k >> 2), voxels.bricks[2] - 1))];
    lamp += weight * light.x, around += weight * light.y;
  }
  return make_float2(lamp, around);
}

// The lamp is a little warm, and the light from all round a little cool.
FUNCTION float4 light_from(VolumeStyle style, float lamp, float around) {
  return thrice(1 - style.shadows) +
         (make_float4(1.25f, 1.15f, 1, 0) * lamp + make_float4(0.3f, 0.36f, 0.48f, 0) * around) *
             style.shadows;
}

typedef struct {
  float t;  // Or the ray's `leave`, if it hits nothing.
  float4 normal, parts;
  float openness;
} Hit;

// The normal of the face, among three, that the ray passes last.
FUNCTION float4 last_face(Ray ray, float4 faces) {
  float last = most_of(faces);
  return faces.x == last   ? make_float4(ray.way.x > 0 ? -1 : 1, 0, 0, 0)
         : faces.y == last ? make_float4(0, ray.way.y > 0 ? -1 : 1, 0, 0)
                           : make_float4(0, 0, ray.way.z > 0 ? -1 : 1, 0);
}

FUNCTION Hit find_cube(GLOBAL const uint* solids, GLOBAL const uchar* bricks, Voxels voxels, Ray ray) {
  Hit hit = {ray.leave};
  for (float t = ray.enter + 1e-3f * ray.voxel + 1e-6f * ray.enter; t < ray.leave;) {
    float4 at = place_on(ray, t);
    float next = past_empty(bricks, voxels, ray, corner_at(voxels.size, at), 2, t);
    if (next == t) {
      Corner own = corner_at(voxels.size, at + thrice(0.5f));
      float4 low = make_float4(own.x, own.y, own.z, 0);
      uint voxel = solids[index_in(voxels.size, own.x, own.y, own.z)];
      if (voxel >> 31) {
        hit.t = t;
        hit.normal = last_face(ray, faces_of(ray, low, low + thrice(1), 0));
        hit.parts = parts_of_voxel(voxel);
        // Each face darkens towards its rim, which sets the cubes apart.
        float4 off = at - low - thrice(0.5f);
        off = off - hit.normal * dot3(off, hit.normal);
        hit.openness = 1 - 0.6f * smooth_step(0.16f, 0.25f, most_of(product(off, off)));
        break;
      }
      next = larger(least_of(faces_of(ray, low, low + thrice(1), 1)), t) + 1e-3f * ray.voxel + 1e-6f * t;
    }
    t = next;
  }
  return hit;
}

FUNCTION Hit find_surface(GLOBAL const uint* solids, GLOBAL const uchar* bricks, Voxels voxels, Sight sight,
                          VolumeStyle style, Ray ray) {
  Hit hit = {ray.leave};
  float outside = ray.enter, t = ray.enter;
  while (t < ray.leave) {
    Corner at = corner_at(voxels.size, place_on(ray, t));
    float next = past_empty(bricks, voxels, ray, at, 2, t);
    if (next == t && blend_voxels(solids, voxels, at).w > 0.5f) break;
    outside = larger(t, next - 0.05f * ray.voxel);
    t = next == t ? t + 0.7f * style.step * ray.voxel + 1e-6f * t : next;
  }
  if (t >= ray.leave) return hit;
  for (int halving = 0; halving < 5; ++halving) {
    float middle = 0.5f * (outside + t);
    bool is_within = strength_at(solids, voxels, place_on(ray, middle)) > 0.5f;
    t = is_within ? middle : t, outside = is_within ? outside : middle;
  }
  float4 at = place_on(ray, hit.t = t);
  hit.parts = blend_voxels(solids, voxels, corner_at(voxels.size, at));
  hit.openness = 1;
  if (t == ray.enter) {
    float scale = 1.0f / voxels.stride;
    hit.normal = last_face(ray, faces_of(ray, triple(sight.low) * scale, triple(sight.high) * scale, 0));
    return hit;
  }
  // The corners of a tetrahedron give the slope with four samples.
  hit.normal = thrice(0);
  for (int k = 0; k < 4; ++k) {
    float4 way = make_float4(k & 1 ? 1 : -1, k & 2 ? 1 : -1, k == 0 || k == 3 ? 1 : -1, 0);
    hit.normal = hit.normal - way * strength_at(solids, voxels, at + way * 0.6f);
  }
  hit.normal = unit3(hit.normal - ray.way * (1e-4f * ray.voxel));
  hit.openness = 1 - 0.7f * strength_at(solids, voxels, at + hit.normal * 2.5f);
  return hit;
}

FUNCTION float4 colour_of_hit(GLOBAL const float2* lighting, Voxels voxels, VolumeStyle style, Ray ray,
                              Hit hit) {
  float2 light =
      lighting_at(lighting, voxels, place_on(ray, hit.t) + hit.normal * (0.8f * (1 << voxels.shift)));
  float4 lamp = triple(style.lamp), to_eye = ray.way * -ray.voxel;
  float facing = larger(0.15f + 0.85f * dot3(hit.normal, lamp), 0),
        glint = larger(dot3(hit.normal, unit3(lamp + to_eye)), 0);
  UNROLL
  for (int i = 0; i < 5; ++i) glint *= glint;
  float4 own = thrice((1 - style.shadows) * (0.25f + 0.6f * larger(dot3(hit.normal, to_eye), 0)));
  float4 lit =
      light_from(style, facing * light.x, light.y * (0.7f - 0.3f * hit.normal.y)) - thrice(1 - style.shadows);
  return product(colour_in(hit.parts), own + lit) * hit.openness +
         thrice(0.35f * style.shadows * glint * light.x);
}

// The result has the share of the light from behind that gets through in w.
FUNCTION float4 add_up_cloud(GLOBAL const uint* clouds, GLOBAL const uchar* bricks,
                             GLOBAL const float2* lighting, Voxels voxels, Sight sight, VolumeStyle style,
                             Ray ray, float offset, float4* depths) {
  float4 sum = thrice(0), light = thrice(1);
  float clear = 1, step = style.step * ray.voxel, lit_until = 0;
  for (float t = ray.enter + offset * step; t < ray.leave && clear > 0.01f; t += step + 1e-6f * t) {
    Corner at = corner_at(voxels.size, place_on(ray, t));
    // The samples keep their spacing across a gap, or the bricks would show.
    float next = past_empty(bricks, voxels, ray, at, 1, t);
    if (next != t) {
      t += (int)((next - t) / step) * step;
      continue;
    }
    float4 parts = blend_voxels(clouds, voxels, at);
    if (parts.w == 0) continue;
    if (t >= lit_until && style.shadows > 0) {
      float2 share = lighting_at(lighting, voxels, place_on(ray, t));
      light = light_from(style, share.x, share.y);
      lit_until = t + (0.4f + 0.5f * offset) * (1 << voxels.shift) * ray.voxel;
    }
    // What is far away is dimmer, which helps to tell it from what is near.
    float depth = densest * style.extinction * style.step, thickness = depth * parts.w * parts.w,
          nearness = (sight.farthest - t) / sight.span,
          haze = smaller(0.1f + 1.9f * nearness * nearness, 1.2f);
    float passed = 1 / (1 + thickness * (1 + 0.5f * thickness));
    sum = sum + product(product(parts, parts), light) *
                    (brightest * depth * (1 + 0.5f * thickness) * passed * clear * haze);
    clear *= passed;
    *depths = make_float4(clear < 0.875f ? smaller(depths->x, t) : depths->x,
                          clear < 0.625f ? smaller(depths->y, t) : depths->y,
                          clear < 0.375f ? smaller(depths->z, t) : depths->z,
                          clear < 0.125f ? smaller(depths->w, t) : depths->w);
  }
  sum.w = clear > 0.01f ? clear : 0;
  return sum;
}

FUNCTION float fraction_of(float x) {
  return x - (int)x;
}

// `traced` gets the mean of a pixel's rays so far, with how clear the pixel is in w.
KERNEL void trace_volume(GLOBAL const uint* RESTRICT clouds, GLOBAL const uint* RESTRICT solids,
                         GLOBAL const uchar* RESTRICT bricks, GLOBAL const float2* RESTRICT lighting,
                         Voxels voxels, Sight sight, VolumeStyle style, TracePass pass,
                         GLOBAL float4* RESTRICT traced, GLOBAL float4* RESTRICT depths) {
  int place = pass.number % (pass.spacing * pass.spacing),
      round = pass.number / (pass.spacing * pass.spacing);
  int x = global_x() * pass.spacing + place % pass.spacing,
      y = global_y() * pass.spacing + place / pass.spacing;
  if (x >= sight.width || y >= sight.height) return;
  // These sequences (Roberts, 2018) spread the rays evenly over a pixel, and the samples evenly along the
  // rays.
  Ray ray = ray_through(sight, voxels.stride, x + fraction_of(0.5f + 0.7548777f * round),
                        y + fraction_of(0.5f + 0.5698403f * round));
  float offset = fraction_of(0.7548777f * (x % 1024) + 0.5698403f * (y % 1024) + 0.618034f * round);
  float4 colour = make_float4(0, 0, 0, 1), stops = make_float4(1e30f, 1e30f, 1e30f, 1e30f);
  if (ray.enter < ray.leave && solids != 0) {
    Hit hit = style.shape == shape_cubes ? find_cube(solids, bricks, voxels, ray)
                                         : find_surface(solids, bricks, voxels, sight, style, ray);
    if (hit.t < ray.leave) {
      colour = colour_of_hit(lighting, voxels, style, ray, hit) * (1.25f - 0.75f * hit.t / sight.farthest);
      stops = make_float4(hit.t, hit.t, hit.t, hit.t);
      ray.leave = hit.t;
    }
  }
  if (ray.enter < ray.leave && clouds != 0) {
    float4 cloud = add_up_cloud(clouds, bricks, lighting, voxels, sight, style, ray, offset, &stops);
    colour = colour * cloud.w + make_float4(cloud.x, cloud.y, cloud.z, 0);
  }
  int pixel = y * sight.width + x;
  traced[pixel] = round == 0 ? colour : traced[pixel] + (colour - traced[pixel]) * (1.0f / (round + 1));
  if (round == 0) depths[pixel] = stops;
}
