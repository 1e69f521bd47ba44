// A radial treemap of any number of membranes, which each pixel lays out for itself. A membrane's descendants
// fill an interval of preorders, and they fill its disc. The interval is cut at the boundary between children
// that is nearest its middle, and the disc's sector is cut in the same proportion across its longer side. The
// pixel follows its own side, until one child is left or the sector is as small as a pixel. So a pixel takes
// O(log n) cuts, nothing is sorted, and daughters stay side by side.

#include "sim/membranes/engine/membrane.h"
#include "sim/membranes/look/shading.cl"

// Without a limit on moves, a very deep tree would cost each pixel the square of its depth. What lies beyond
// the limit is painted in its mean colour.
#define MOST_MOVES 1500
#define MOST_SAMPLES 256
#define DAUGHTER 0x80000000u

KERNEL void build_nodes(GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                        uint count, GLOBAL const Membrane* RESTRICT before, int has_before,
                        GLOBAL TreemapNode* RESTRICT nodes, GLOBAL uint* RESTRICT positions) {
  uint position = global_x();
  if (position >= count || charges[position] == 0) return;
  Membrane own = membranes[position], parent = membranes[own.parent];
  bool is_daughter = has_before && before[own.origin].copies > before[parent.origin].copies;
  TreemapNode node = {own.size | (is_daughter ? DAUGHTER : 0), parent.preorder};
  nodes[own.preorder] = node;
  positions[own.preorder] = position;
}

// Angles are in turns.
typedef struct {
  float from, to, inner, outer;
} Sector;

// A pixel's position and size, in radii of the disc that its descent has reached.
typedef struct {
  float x, y, fine_x, fine_y, pixel;
} Point;

typedef struct {
  float x, y, radius;
  float inside;  // How far the pixel lies within its wall.
} Outline;

// The state of a pixel's descent: the interval of preorders that it has reached, and the last membrane that
// it entered.
typedef struct {
  uint first, end;
  // Whether the interval is one membrane, and not several that are too small to tell apart.
  bool is_one;
  int moves;
  float relief;  // Shading from the cuts, so that many membranes of one colour still show a texture.
  Point point;
  SurfacePoint surface;
} Descent;

FUNCTION uint size_at(GLOBAL const TreemapNode* nodes, uint preorder) {
  return nodes[preorder].size & ~DAUGHTER;
}

FUNCTION uint child_holding(GLOBAL const TreemapNode* nodes, uint parent, uint preorder, int* moves) {
  for (; nodes[preorder].parent != parent && *moves < MOST_MOVES; ++*moves) preorder = nodes[preorder].parent;
  return preorder;
}

// The outline of a membrane in its sector: a circle in a wide sector, and a rounded box in a narrow one.
FUNCTION Outline outline_in(Sector sector, Point point, float angle, float distance) {
  float span = sector.to - sector.from, middle = 0.5f * (sector.inner + sector.outer);
  float half_depth = 0.5f * (sector.outer - sector.inner);
  Outline outline = {0, 0, sector.outer, 0};
  if (span < 1) {
    float sine = span < 0.5f ? cos_and_sin(PI * span).y : 1;
    float2 heading = cos_and_sin(PI * (sector.from + sector.to));
    outline.radius = smaller(half_depth, sector.outer * sine / (1 + sine));
    outline.x = heading.x * larger(middle, outline.radius / sine);
    outline.y = heading.y * larger(middle, outline.radius / sine);
  }
  float across = point.x - outline.x + point.fine_x, down = point.y - outline.y + point.fine_y;
  outline.inside = outline.radius - sqrt(across * across + down * down);
  if (span < 0.07f) {
    float out = magnitude(distance - middle) - half_depth + outline.radius;
    float along = (magnitude(2 * angle - sector.from - sector.to) - span) * PI * distance + outline.radius;
    out = larger(out, 0), along = larger(along, 0);
    outline.inside = between(outline.inside, outline.radius - sqrt(out * out + along * along), 0.8f);
  }
  if (span < 1) outline.inside -= 0.03f * outline.radius;
  return outline;
}

FUNCTION void enter(Descent* descent, GLOBAL const TreemapNode* nodes, uint preorder, Outline outline,
                    Frame frame) {
  Point old = descent->point;
  float scale = 1 / outline.radius;
  Point point = {(old.x - outline.x) * scale, (old.y - outline.y) * scale, old.fine_x * scale,
                 old.fine_y * scale, old.pixel * scale};
  uint size = size_at(nodes, preorder);
  float x = point.x + point.fine_x, y = point.y + point.fine_y;
  SurfacePoint surface = {x,
                          y,
                          facing_at(x, y),
                          outline.inside / old.pixel,
                          1 / point.pixel,
                          (float)size,
                          (float)(preorder * 0x9E3779B9u >> 16) / 65536 + frame.phase,
                          preorder};
  descent->point = point;
  descent->surface = surface;
  descent->first = preorder;
  descent->end = preorder + size;
  descent->is_one = true;
}

FUNCTION Descent start_descent(GLOBAL const TreemapNode* nodes, Frame frame, float column, float row) {
  Descent descent;
  Point point = {frame.x, frame.y, frame.fine_x + (column - 0.5f * frame.width) * frame.pixel,
                 frame.fine_y + (row - 0.5f * frame.height) * frame.pixel, frame.pixel};
  float x = point.x + point.fine_x, y = point.y + point.fine_y;
  Outline skin = {0, 0, 1, 1 - sqrt(x * x + y * y)};
  descent.point = point;
  descent.moves = 0;
  descent.relief = 1;
  enter(&descent, nodes, 0, skin, frame);
  return descent;
}

// Gives each side of a cut its own brightness, and darkens the cut itself. Lengths are in pixels.
FUNCTION float relief_of(float tone, float from_cut, float side) {
  float width = 0.8f + 0.012f * side, seen = smaller(0.02f * side, 1);
  return 1 + tone * (0.2f - 0.14f * seen) +
         seen * (0.025f - 0.5f * bump(from_cut * from_cut / (width * width)));
}

// Goes from a membrane to its child nearest the pixel. Returns false if the pixel is not among its children.
FUNCTION bool descend(Descent* descent, GLOBAL const TreemapNode* nodes, Frame frame) {
  uint parent = descent->first, first = parent + 1, end = descent->end, size = end - parent;
  if (!descent->is_one || first == end) return false;
  // The margin is thin round a child that is nearly all of its parent, so that a long chain stays in sight.
  uint child = size_at(nodes, first) > size / 2
                   ? first
                   : child_holding(nodes, parent, first + (end - first) / 2, &descent->moves);
  float others = smaller(2 * (float)(size - size_at(nodes, child)) / size, 1);
  Sector sector = {0, 1, 0, 1 - (0.035f + 0.55f / sqrt((float)size)) * others}, mother = sector;
  Point point = descent->point;
  float x = descent->surface.x, y = descent->surface.y, distance = sqrt(x * x + y * y);
  if (distance >= sector.outer) return false;
  float angle = arc_tangent(-y, -x) / (2 * PI) + 0.5f;

  bool is_dividing = false;
  // The cuts are jittered, or equal children would form a grid. The jitter depends on the path of the descent
  // and not on preorders, so that it is the same for a mother and her daughters.
  uint path_hash = (uint)(frame.phase * 65536);
  float jitter = 0;
  while (size_at(nodes, first) < end - first) {
    float depth = sector.outer - sector.inner,
          arc = PI * (sector.to - sector.from) * (sector.inner + sector.outer);
    uint middle = first + (end - first) / 2;
    child = child_holding(nodes, parent, middle, &descent->moves);
    if (larger(depth, arc) < 2 * point.pixel || ++descent->moves > MOST_MOVES) {
      descent->first = first, descent->end = end, descent->is_one = false;
      return true;
    }
    uint after = child + size_at(nodes, child);
    uint cut = child > first && (after == end || middle - child <= after - middle) ? child : after;
    is_dividing = nodes[first].size == DAUGHTER + cut - first && nodes[cut].size == DAUGHTER + end - cut;
    mother = sector;
    float share = (float)(cut - first) / (end - first);
    share += 0.16f * jitter * share * (1 - share);
    float beyond;  // How far the pixel lies past the cut.
    if (arc > depth) {
      float boundary = between(sector.from, sector.to, share);
      beyond = (angle - boundary) * 2 * PI * distance;
      sector.from = beyond < 0 ? sector.from : boundary;
      sector.to = beyond < 0 ? boundary : sector.to;
    } else {
      float boundary = sqrt(between(sector.inner * sector.inner, sector.outer * sector.outer, share));
      beyond = distance - boundary;
      sector.inner = beyond < 0 ? sector.inner : boundary;
      sector.outer = beyond < 0 ? boundary : sector.outer;
    }
    first = beyond < 0 ? first : cut;
    end = beyond < 0 ? cut : end;
    path_hash = (path_hash ^ path_hash >> 15) * 0x85EBCA6Bu + (beyond < 0 ? 0x68E31DA4u : 0xB5297A4Du);
    jitter = (float)(int)path_hash / 2147483648.0f;
    descent->relief *= relief_of(jitter, beyond / point.pixel, larger(depth, arc) / point.pixel);
  }

  Outline outline = outline_in(sector, point, angle, distance);
  if (is_dividing && frame.progress < 1) {
    // Interpolating from the mother's distances to the daughters' closes the waist from the outside in.
    Outline old = outline_in(mother, point, angle, distance);
    Outline mixed = {between(old.x, outline.x, frame.progress), between(old.y, outline.y, frame.progress),
                     between(old.radius, outline.radius, frame.progress),
                     between(old.inside, outline.inside, frame.progress)};
    outline = mixed;
  }
  // A sliver that is too thin for floats to resolve is too thin to see.
  if (!(outline.radius > 0)) return false;
  enter(descent, nodes, first, outline, frame);
  descent->is_one = descent->surface.radius > 1 && ++descent->moves < MOST_MOVES;
  return true;
}

FUNCTION float4 mean_light(Descent descent, Frame frame, GLOBAL const uchar* palette_indices,
                           GLOBAL const float4* palette) {
  uint stride = (descent.end - descent.first) / MOST_SAMPLES | 1, samples = 0;
  float4 sum = grey(0);
  for (uint preorder = descent.first; preorder < descent.end; preorder += stride, ++samples)
    sum = sum + palette[palette_indices[preorder]];
  bool has_chosen = frame.chosen >= descent.first && frame.chosen < descent.end;
  if (has_chosen) return grey(frame.is_plain ? 1 : 40);
  return sum * ((frame.is_plain ? 1 : MEAN_LIGHT * descent.relief) / samples);
}

KERNEL void paint_treemap(GLOBAL const TreemapNode* RESTRICT nodes,
                          GLOBAL const uchar* RESTRICT palette_indices, Frame frame,
                          GLOBAL const Specks* RESTRICT specks, GLOBAL const float4* RESTRICT palette,
                          GLOBAL float4* RESTRICT picture) {
  int column = global_x(), row = global_y();
  if (column >= frame.width || row >= frame.height) return;
  Descent descent = start_descent(nodes, frame, column + 0.5f, row + 0.5f);
  // A membrane of a few pixels fades into its mean colour, so that the picture does not shimmer.
  float4 light = background_of(frame), means = grey(0);
  float detail = 1, lamp = frame.is_plain ? 1 : 1 + 0.45f * descent.surface.facing;
  do {
    float own = descent.is_one ? smooth_step(1.2f, 3.2f, descent.surface.radius) : 0;
    if (own < 1) means = means + mean_light(descent, frame, palette_indices, palette) * (detail * (1 - own));
    detail *= own;
    if (own == 0) break;
    light = membrane_light(light, palette[palette_indices[descent.first]], descent.surface, frame, specks,
                           palette);
  } while (descent.surface.inside > 0 && descend(&descent, nodes, frame));
  picture[row * frame.width + column] = means * lamp + light * detail;
}

// Finds the innermost membrane at each point of a grid over the frame.
KERNEL void find_hits(GLOBAL const TreemapNode* RESTRICT nodes, GLOBAL const uint* RESTRICT positions,
                      GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                      Frame frame, int columns, int rows, GLOBAL Hit* RESTRICT hits) {
  int column = global_x() % columns, row = global_x() / columns;
  if (row >= rows) return;
  float x = (column + 0.5f) * frame.width / columns, y = (row + 0.5f) * frame.height / rows;
  Descent descent = start_descent(nodes, frame, x, y);
  Hit hit = {no_membrane, no_membrane, 0, 0, 0, 0, 0, 0};
  while (!descent.is_one || descent.surface.inside > 0) {
    hit.position = positions[descent.first];
    hit.preorder = descent.first;
    hit.radius = descent.is_one ? descent.surface.radius : 0;
    hit.x = x - descent.surface.x * hit.radius;
    hit.y = y - descent.surface.y * hit.radius;
    if (!descend(&descent, nodes, frame)) break;
  }
  if (hit.position != no_membrane) {
    hit.label = membranes[hit.position].label;
    hit.charge = charges[hit.position] / 2;
    hit.size = size_at(nodes, hit.preorder);
  }
  hits[global_x()] = hit;
}
