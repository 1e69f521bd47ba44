// Numbers, vectors and colours.

FUNCTION Vector vec_of(float x, float y) {
  Vector vec = {x, y};
  return vec;
}

FUNCTION Vector vec_in(float x, float y, float z) {
  Vector vec = {x, y};
  SET_Z(vec, z);
  return vec;
}

#define vec_from(parts) vec_in((parts).x, (parts).y, Z_OF(parts))

FUNCTION Vector vec_sum(Vector a, Vector b, float scale) {
  return vec_in(a.x + scale * b.x, a.y + scale * b.y, Z_OF(a) + scale * Z_OF(b));
}

FUNCTION Vector vec_between(Vector from, Vector to, float share) {
  return vec_in(between(from.x, to.x, share), between(from.y, to.y, share),
                between(Z_OF(from), Z_OF(to), share));
}

FUNCTION float vec_dot(Vector a, Vector b) {
  return IN_3D ? a.x * b.x + a.y * b.y + Z_OF(a) * Z_OF(b) : a.x * b.x + a.y * b.y;
}

FUNCTION float vec_length(Vector a) {
  return square_root(vec_dot(a, a));
}

// Angles run anticlockwise on the screen, where y grows downwards.
FUNCTION float vec_angle(World* w, Vector a, uint site) {
  float radians = watched_for_nan(w, arc_tangent(-a.y, a.x), site);
  return in_degrees(binary_angle(larger(radians * (180 / PI), -360.0f)));
}

FUNCTION Vector vec_polar(uint angle, float length) {
  float2 unit = unit_vector(angle);
  return vec_of(unit.x * length, unit.y * -length);
}

FUNCTION Vector middle_of(Cell cell) {
  return vec_in(cell.x + 0.5f, cell.y + 0.5f, Z_OF(cell) + 0.5f);
}

FUNCTION Colour colour_of(float red, float green, float blue) {
  Colour colour = {red, green, blue};
  return colour;
}

FUNCTION Colour blend_colours(Colour a, Colour b, float share) {
  return colour_of(between(a.red, b.red, share), between(a.green, b.green, share),
                   between(a.blue, b.blue, share));
}

FUNCTION Colour colour_of_field(World* w, int field, float share, uint site) {
  if (!is_field(w, field, site)) return colour_of(0, 0, 0);
  float4 hue = w->palette[field * ramp_length + (int)(within(share, 0, 1) * (ramp_length - 1))];
  return colour_of(hue.x, hue.y, hue.z);
}

// Rounding can leave the remainder just outside its range, which runs from 0 to short of the divisor.
FUNCTION float modulo(float x, float divisor) {
  float rest = x - divisor * round_down(quotient(x, divisor));
  if (divisor > 0 ? rest < 0 : rest > 0) rest += divisor;
  return magnitude(rest) >= magnitude(divisor) ? float_from(bits_of(divisor) - 1) : rest;
}

FUNCTION int floor_mod(int x, int divisor) {
  int rest = divisor == -1 ? 0 : x % divisor;
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

FUNCTION int unsigned_mod(int x, int divisor) {
  return (int)((uint)x % (uint)divisor);
}

FUNCTION int floor_quotient(int x, int divisor) {
  return divisor == -1 ? (int)(0u - (uint)x) : x / divisor - (x % divisor != 0 && (x < 0) != (divisor < 0));
}

FUNCTION int sign_of(float x) {
  return (x > 0) - (x < 0);
}

FUNCTION float tangent(float2 unit) {
  return quotient(unit.y, unit.x);
}

FUNCTION float arc_sine(float x) {
  return arc_tangent(x, square_root((1 - x) * (1 + x))) * (180 / PI);
}

FUNCTION Vector vec_unit(Vector a) {
  float length = vec_length(a);
  return length == 0
             ? a
             : vec_in(quotient(a.x, length), quotient(a.y, length), IN_3D ? quotient(Z_OF(a), length) : 0);
}

FUNCTION Vector vec_turned(Vector a, uint angle) {
  float2 unit = unit_vector(angle);
  return vec_of(a.x * unit.x + a.y * unit.y, a.y * unit.x - a.x * unit.y);
}

FUNCTION bool is_same_cell(Cell a, Cell b) {
  return a.x == b.x && a.y == b.y && Z_OF(a) == Z_OF(b);
}

FUNCTION Vector world_middle(World* w) {
  return vec_in(w->grid.width * 0.5f, w->grid.height * 0.5f, w->grid.depth * 0.5f);
}

FUNCTION Cell cell_under(World* w, Vector place, uint site) {
  Cell cell = cell_at(int_from(w, round_down(place.x), site), int_from(w, round_down(place.y), site));
  SET_Z(cell, int_from(w, round_down(place.z), site));
  return cell;
}

FUNCTION Vector random_direction(World* w) {
  float back = IN_3D ? 2 * random_unit(&w->random) - 1 : 0;
  Vector way = vec_polar(random_bits(&w->random), square_root(1 - back * back));
  SET_Z(way, back);
  return way;
}

// Each channel follows a cosine, a third of a turn after the one before.
FUNCTION Colour colour_of_hue(float share) {
  uint angle = binary_angle(360 * within(share - round_down(share), 0, 1));
  float red = 0.52f + 0.48f * unit_vector(angle).x,
        green = 0.52f + 0.48f * unit_vector(angle - 0x55555555u).x,
        blue = 0.52f + 0.48f * unit_vector(angle + 0x55555555u).x;
  return colour_of(red * red, green * green, blue * blue);
}
