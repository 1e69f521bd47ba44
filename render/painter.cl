// Turns linear light into finished pixels. The glow is a bloom pyramid: the frame is downsampled again and
// again, and each level is then upsampled and added to the one above, which sums blurs of several scales
// cheaply.

#include "compute/maths.cl"

#define ENCODING_STEPS 2048

FUNCTION float4 light_at(GLOBAL const float4* light, int width, int height, int x, int y) {
  return light[within_int(y, 0, height - 1) * width + within_int(x, 0, width - 1)];
}

// (x, y) is in pixels, whose centres lie at halves.
FUNCTION float4 light_between(GLOBAL const float4* light, int width, int height, float x, float y) {
  int left = (int)(x + 1.5f) - 2, top = (int)(y + 1.5f) - 2;
  float across = x - 0.5f - left, down = y - 0.5f - top;
  float4 upper = light_at(light, width, height, left, top) * (1 - across) +
                 light_at(light, width, height, left + 1, top) * across;
  float4 lower = light_at(light, width, height, left, top + 1) * (1 - across) +
                 light_at(light, width, height, left + 1, top + 1) * across;
  return upper * (1 - down) + lower * down;
}

// Downsamples. Each pixel is the mean of a square of side `factor`, rounded to whole pixels, with a border of
// width `rim`.
KERNEL void shrink_light(GLOBAL const float4* RESTRICT large, int large_width, int large_height, float factor,
                         int rim, GLOBAL float4* RESTRICT small, int width, int height) {
  int x = global_x(), y = global_y();
  if (x >= width || y >= height) return;
  float4 sum = make_float4(0, 0, 0, 0);
  int left = (int)(x * factor + 0.5f) - rim, right = (int)((x + 1) * factor + 0.5f) + rim;
  int top = (int)(y * factor + 0.5f) - rim, bottom = (int)((y + 1) * factor + 0.5f) + rim;
  for (int row = top; row < bottom; ++row) {
    for (int column = left; column < right; ++column)
      sum = sum + light_at(large, large_width, large_height, column, row);
  }
  small[y * width + x] = sum * (1.0f / ((right - left) * (bottom - top)));
}

KERNEL void widen_light(GLOBAL const float4* RESTRICT small, int small_width, int small_height, float share,
                        GLOBAL float4* RESTRICT large, int width, int height) {
  int x = global_x(), y = global_y();
  if (x >= width || y >= height) return;
  float4 wide = light_between(small, small_width, small_height, 0.5f * x + 0.25f, 0.5f * y + 0.25f);
  large[y * width + x] = large[y * width + x] * (1 - share) + wide * share;
}

// Close to 1 - exp(-light), and cheaper.
FUNCTION float roll_off(float light) {
  return 1 - 1 / (1 + light * (1 + 0.5f * light));
}

// `encoding` holds sRGB levels for even steps of the square root of light, along which they vary slowly.
FUNCTION uint encode(GLOBAL const float* encoding, float light, float dither) {
  return (uint)(int)(encoding[(int)(sqrt(within(light, 0, 1)) * ENCODING_STEPS + 0.5f)] + dither);
}

// Adds the glow, tone-maps and encodes. An `exposure` of 0 leaves the light as it is, for the plain style.
KERNEL void develop(GLOBAL const float4* RESTRICT light, int width, int height,
                    GLOBAL const float4* RESTRICT glow, int glow_width, int glow_height, float glow_scale,
                    float glow_amount, float exposure, GLOBAL const float* RESTRICT encoding,
                    GLOBAL uint* RESTRICT pixels) {
  int x = global_x(), y = global_y();
  if (x >= width || y >= height) return;
  float4 colour = light[y * width + x];
  float dither = 0.5f;
  if (exposure > 0) {
    if (glow_amount > 0) {
      float4 halo =
          light_between(glow, glow_width, glow_height, (x + 0.5f) * glow_scale, (y + 0.5f) * glow_scale);
      colour = colour + halo * glow_amount;
    }
    colour = colour * exposure;
    // Light too bright for its hue spills into the other channels, and so burns out towards white.
    float spill = 0.12f * larger(larger(colour.x, larger(colour.y, colour.z)) - 0.8f, 0);
    colour =
        make_float4(roll_off(colour.x + spill), roll_off(colour.y + spill), roll_off(colour.z + spill), 0);
    // The R2 low-discrepancy sequence makes a fine, even noise.
    dither = (float)(int)((x * 0xC13FA9A9u + y * 0x91E10DA5u) >> 20) / 4096;
  }
  pixels[y * width + x] = encode(encoding, colour.x, dither) | encode(encoding, colour.y, dither) << 8 |
                          encode(encoding, colour.z, dither) << 16 | 0xFF000000u;
}
