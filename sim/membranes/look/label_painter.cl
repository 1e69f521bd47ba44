// Writes labels over a finished picture, in pale letters with a dark rim. A glyph holds the distance to its
// outline, from which both follow at any size. No two boxes share a pixel, so all are painted at once.

#include "compute/maths.cl"
#include "sim/membranes/look/records.h"

// How far inside the glyph a point of its cell lies, in the cell's pixels.
FUNCTION float inside_glyph(GLOBAL const uchar* glyphs, int glyph, float x, float y) {
  x = within(x - 0.5f, 0, glyph_width - 1.001f), y = within(y - 0.5f, 0, glyph_height - 1.001f);
  int left = (int)x, top = (int)y;
  GLOBAL const uchar* at = glyphs + (glyph * glyph_height + top) * glyph_width + left;
  float level = between(between(at[0], at[1], x - left),
                        between(at[glyph_width], at[glyph_width + 1], x - left), y - top);
  return (level - glyph_edge) * glyph_margin / glyph_edge;
}

KERNEL void paint_labels(GLOBAL const LabelBox* RESTRICT boxes, uint count,
                         GLOBAL const uchar* RESTRICT letters, GLOBAL const uchar* RESTRICT glyphs,
                         Frame frame, GLOBAL float4* RESTRICT picture) {
  uint index = global_x() / label_lanes;
  if (index >= count) return;
  LabelBox box = boxes[index];
  float half_width = (0.5f * box.letters * glyph_advance + glyph_margin) * box.scale,
        half_height = 0.5f * glyph_height * box.scale;
  // These are the pixels whose centres lie in the box.
  int left = within_int(floor_int(box.x - half_width + 0.5f), 0, frame.width),
      top = within_int(floor_int(box.y - half_height + 0.5f), 0, frame.height),
      width = within_int(floor_int(box.x + half_width + 0.5f), 0, frame.width) - left,
      height = within_int(floor_int(box.y + half_height + 0.5f), 0, frame.height) - top;
  float level = frame.is_plain ? 0.9f : 1.5f;
  for (int pixel = global_x() % label_lanes; pixel < width * height; pixel += label_lanes) {
    int column = left + pixel % width, row = top + pixel / width;
    float x = (column + 0.5f - box.x + half_width) / box.scale,
          y = (row + 0.5f - box.y + half_height) / box.scale, inside = -(float)glyph_margin;
    // The cells of neighbouring glyphs overlap by their margins.
    int last = floor_int(x / glyph_advance);
    for (int letter = max(last - 1, 0); letter <= min(last, box.letters - 1); ++letter)
      inside =
          larger(inside, inside_glyph(glyphs, letters[box.first + letter], x - letter * glyph_advance, y));
    float ink = within((inside + 0.25f) * box.scale + 0.5f, 0, 1);
    // Thin strokes would look too bold if their edges were blended in linear light.
    ink *= ink * box.opacity;
    float rim = 0.92f * smooth_step(-(float)glyph_margin, -2.5f, inside) * box.opacity;
    GLOBAL float4* light = picture + (row * frame.width + column);
    *light = *light * ((1 - rim) * (1 - ink)) + make_float4(level, level, level, 0) * ink;
  }
}
