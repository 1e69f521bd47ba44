// Any number of membranes, laid out as each pixel goes. A membrane's children fill an interval of turns, and
// its disc. The interval is cut at the boundary between children that is nearest its middle, and the disc's
// sector in proportion across its longer side, until one child is left or the sector is as small as a pixel.
// So a pixel takes O(log n) cuts, nothing is sorted, and daughters stay side by side.

#include "sim/membranes/engine/tree.h"
#include "sim/membranes/look/shading.cl"

// A very deep tree would otherwise cost a pixel the square of its depth. What is left is painted as a mean.
#define MOST_MOVES 1500
#define MOST_SAMPLES 256
#define DAUGHTER 0x80000000u

KERNEL void order_stops(GLOBAL const Membrane* RESTRICT membranes, GLOBAL const uchar* RESTRICT charges,
                        uint count, GLOBAL const Membrane* RESTRICT before, int has_before,
                        GLOBAL Stop* RESTRICT stops, GLOBAL uint* RESTRICT positions) {
  uint position = global_x();
  if (position >= count || charges[position] == 0) return;
  Membrane own = membranes[position], parent = membranes[own.parent];
  bool is_daughter = has_before && before[own.origin].copies > before[parent.origin].copies;
  Stop stop = {own.size | (is_daughter ? DAUGHTER : 0), parent.turn};
  stops[own.turn] = stop;
  positions[own.turn] = position;
}

// Angles are in turns.
typedef struct {
  float from, to, inner, outer;
} Sector;

// A pixel, measured in the radii of the disc that it has come down to.
typedef struct {
  float x, y, fine_x, fine_y, pixel;
} Point;

typedef struct {
  float x, y, radius;
  float inside;  // How far the pixel lies within its wall.
} Body;

// The turns that a pixel has come down to, and the last membrane that it has met.
typedef struct {
  uint first, end;
  bool is_one;  // Otherwise they are too small to tell apart.
  int moves;
  float relief;  // Light and shade from the cuts, so that a crowd of one colour still has a grain.
  Point point;
  Spot spot;
} Descent;

FUNCTION uint size_at(GLOBAL const Stop* stops, uint turn) {
  return stops[turn].size & ~DAUGHTER;
}

FUNCTION uint child_holding(GLOBAL const Stop* stops, uint parent, uint turn, int* moves) {
  for (; stops[turn].parent != parent && *moves < MOST_MOVES; ++*moves) turn = stops[turn].parent;
  return turn;
}

// A wide sector holds a round membrane, and a narrow one is filled by a pebble.
FUNCTION Body body_in(Sector sector, Point point, float angle, float distance) {
  float span = sector.to - sector.from, middle = 0.5f * (sector.inner + sector.outer);
  float half_depth = 0.5f * (sector.outer - sector.inner);
  Body body = {0, 0, sector.outer, 0};
  if (span < 1) {
    float sine = span < 0.5f ? cos_and_sin(PI * span).y : 1;
    float2 heading = cos_and_sin(PI * (sector.from + sector.to));
    body.radius = smaller(half_depth, sector.outer * sine / (1 + sine));
    body.x = heading.x * larger(middle, body.radius / sine);
    body.y = heading.y * larger(middle, body.radius / sine);
  }
  float across = point.x - body.x + point.fine_x, down = point.y - body.y + point.fine_y;
  body.inside = body.radius - sqrt(across * across + down * down);
  if (span < 0.07f) {
    float out = magnitude(distance - middle) - half_depth + body.radius;
    float along = (magnitude(2 * angle - sector.from - sector.to) - span) * PI * distance + body.radius;
    out = larger(out, 0), along = larger(along, 0);
    body.inside = between(body.inside, body.radius - sqrt(out * out + along * along), 0.8f);
  }
  if (span < 1) body.inside -= 0.03f * body.radius;
  return body;
}

FUNCTION void enter(Descent* descent, GLOBAL const Stop* stops, uint turn, Body body, Shot shot) {
  Point old = descent->point;
  float scale = 1 / body.radius;
  Point point = {(old.x - body.x) * scale, (old.y - body.y) * scale, old.fine_x * scale, old.fine_y * scale,
                 old.pixel * scale};
  uint size = size_at(stops, turn);
  float x = point.x + point.fine_x, y = point.y + point.fine_y;
  Spot spot = {x,
               y,
               facing_at(x, y),
               body.inside / old.pixel,
               1 / point.pixel,
               (float)size,
               (float)(turn * 0x9E3779B9u >> 16) / 65536 + shot.phase,
               turn};
  descent->point = point;
  descent->spot = spot;
  descent->first = turn;
  descent->end = turn + size;
  descent->is_one = true;
}

FUNCTION Descent start_descent(GLOBAL const Stop* stops, Shot shot, float column, float row) {
  Descent descent;
  Point point = {shot.x, shot.y, shot.fine_x + (column - 0.5f * shot.width) * shot.pixel,
                 shot.fine_y + (row - 0.5f * shot.height) * shot.pixel, shot.pixel};
  float x = point.x + point.fine_x, y = point.y + point.fine_y;
  Body skin = {0, 0, 1, 1 - sqrt(x * x + y * y)};
  descent.point = point;
  descent.moves = 0;
  descent.relief = 1;
  enter(&descent, stops, 0, skin, shot);
  return descent;
}

// Each piece has a tone of its own, and a furrow runs along each cut. Lengths are in pixels.
FUNCTION float relief_of(float tone, float from_cut, float side) {
  float width = 0.8f + 0.012f * side, seen = smaller(0.02f * side, 1);
  return 1 + tone * (0.2f - 0.14f * seen) +
         seen * (0.025f - 0.5f * bump(from_cut * from_cut / (width * width)));
}

// Goes from a membrane to its child nearest the pixel. Returns false if the pixel is not among its children.
FUNCTION bool descend(Descent* descent, GLOBAL const Stop* stops, Shot shot) {
  uint parent = descent->first, first = parent + 1, end = descent->end, size = end - parent;
  if (!descent->is_one || first == end) return false;
  // The margin is thin round a child that is nearly all of its parent, so that a long chain stays in sight.
  uint child = size_at(stops, first) > size / 2
                   ? first
                   : child_holding(stops, parent, first + (end - first) / 2, &descent->moves);
  float others = smaller(2 * (float)(size - size_at(stops, child)) / size, 1);
  Sector sector = {0, 1, 0, 1 - (0.035f + 0.55f / sqrt((float)size)) * others}, mother = sector;
  Point point = descent->point;
  float x = descent->spot.x, y = descent->spot.y, distance = sqrt(x * x + y * y);
  if (distance >= sector.outer) return false;
  float angle = arc_tangent(-y, -x) / (2 * PI) + 0.5f;

  bool is_dividing = false;
  // The cuts are a little off, or equal children would lie in a grid. It goes by the way down and not by
  // turns, so that a mother and her daughters agree.
  uint way = (uint)(shot.phase * 65536);
  float chance = 0;
  while (size_at(stops, first) < end - first) {
    float depth = sector.outer - sector.inner,
          arc = PI * (sector.to - sector.from) * (sector.inner + sector.outer);
    uint middle = first + (end - first) / 2;
    child = child_holding(stops, parent, middle, &descent->moves);
    if (larger(depth, arc) < 2 * point.pixel || ++descent->moves > MOST_MOVES) {
      descent->first = first, descent->end = end, descent->is_one = false;
      return true;
    }
    uint after = child + size_at(stops, child);
    uint cut = child > first && (after == end || middle - child <= after - middle) ? child : after;
    is_dividing = stops[first].size == DAUGHTER + cut - first && stops[cut].size == DAUGHTER + end - cut;
    mother = sector;
    float share = (float)(cut - first) / (end - first);
    share += 0.16f * chance * share * (1 - share);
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
    way = (way ^ way >> 15) * 0x85EBCA6Bu + (beyond < 0 ? 0x68E31DA4u : 0xB5297A4Du);
    chance = (float)(int)way / 2147483648.0f;
    descent->relief *= relief_of(chance, beyond / point.pixel, larger(depth, arc) / point.pixel);
  }

  Body body = body_in(sector, point, angle, distance);
  if (is_dividing && shot.progress < 1) {
    // Between the mother's distances and the daughters', the waist closes from the outside in.
    Body old = body_in(mother, point, angle, distance);
    Body mixed = {between(old.x, body.x, shot.progress), between(old.y, body.y, shot.progress),
                  between(old.radius, body.radius, shot.progress),
                  between(old.inside, body.inside, shot.progress)};
    body = mixed;
  }
  // Floats cannot part the sides of a sliver, which is then too thin to see.
  if (!(body.radius > 0)) return false;
  enter(descent, stops, first, body, shot);
  descent->is_one = descent->spot.radius > 1 && ++descent->moves < MOST_MOVES;
  return true;
}

FUNCTION float4 mean_light(Descent descent, Shot shot, GLOBAL const uchar* dyes,
                           GLOBAL const float4* palette) {
  uint stride = (descent.end - descent.first) / MOST_SAMPLES | 1, samples = 0;
  float4 sum = grey(0);
  for (uint turn = descent.first; turn < descent.end; turn += stride, ++samples)
    sum = sum + palette[dyes[turn]];
  bool has_chosen = shot.chosen >= descent.first && shot.chosen < descent.end;
  if (has_chosen) return grey(shot.is_plain ? 1 : 40);
  return sum * ((shot.is_plain ? 1 : MEAN_LIGHT * descent.relief) / samples);
}

KERNEL void paint_map(GLOBAL const Stop* RESTRICT stops, GLOBAL const uchar* RESTRICT dyes, Shot shot,
                      GLOBAL const Specks* RESTRICT specks, GLOBAL const float4* RESTRICT palette,
                      GLOBAL float4* RESTRICT picture) {
  int column = global_x(), row = global_y();
  if (column >= shot.width || row >= shot.height) return;
  Descent descent = start_descent(stops, shot, column + 0.5f, row + 0.5f);
  // A membrane of a few pixels fades into its mean, so that the map does not shimmer.
  float4 light = ground_of(shot), means = grey(0);
  float detail = 1, lamp = shot.is_plain ? 1 : 1 + 0.45f * descent.spot.facing;
  do {
    float own = descent.is_one ? smooth_step(1.2f, 3.2f, descent.spot.radius) : 0;
    if (own < 1) means = means + mean_light(descent, shot, dyes, palette) * (detail * (1 - own));
    detail *= own;
    if (own == 0) break;
    light = cell_light(light, palette[dyes[descent.first]], descent.spot, shot, specks, palette);
  } while (descent.spot.inside > 0 && descend(&descent, stops, shot));
  picture[row * shot.width + column] = means * lamp + light * detail;
}

// The innermost membrane at each point of a grid over the frame.
KERNEL void sight_map(GLOBAL const Stop* RESTRICT stops, GLOBAL const uint* RESTRICT positions, Shot shot,
                      int columns, int rows, GLOBAL Sighting* RESTRICT sightings) {
  int column = global_x() % columns, row = global_x() / columns;
  if (row >= rows) return;
  Descent descent =
      start_descent(stops, shot, (column + 0.5f) * shot.width / columns, (row + 0.5f) * shot.height / rows);
  Sighting sighting = {nobody, nobody, 0};
  while (!descent.is_one || descent.spot.inside > 0) {
    Sighting inner = {positions[descent.first], descent.first, descent.is_one ? descent.spot.radius : 0};
    sighting = inner;
    if (!descend(&descent, stops, shot)) break;
  }
  sightings[global_x()] = sighting;
}
