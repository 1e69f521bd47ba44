// The words of the model language (see docs/reference/rules.md). Every name in a model's rules gets the
// prefix `rule_` before it is compiled, so rules see these words and nothing else: none of the devices' own
// built-ins, which differ, and none of the engine's memory. The reader of rules goes by the names of a word's
// parameters: `self`, `other` and a first `w` are pointers, and `Type` and `name` are bare names.

#include "sim/agents/language/runtime/checks.cl"

typedef World rule_World;
typedef Cell rule_Patch;

FUNCTION rule_Vec vec_of(float x, float y) {
  rule_Vec vec = {x, y};
  return vec;
}

FUNCTION rule_Vec vec_from(float2 pair) {
  return vec_of(pair.x, pair.y);
}

FUNCTION rule_Vec vec_sum(rule_Vec a, rule_Vec b, float scale) {
  return vec_of(a.x + scale * b.x, a.y + scale * b.y);
}

FUNCTION float vec_dot(rule_Vec a, rule_Vec b) {
  return a.x * b.x + a.y * b.y;
}

FUNCTION float vec_length(rule_Vec a) {
  return square_root(vec_dot(a, a));
}

// Angles run anticlockwise on the screen, where y grows downwards.
FUNCTION float vec_angle(World* w, rule_Vec a, uint line) {
  float radians = watched_for_nan(w, arc_tangent(-a.y, a.x), line);
  return in_degrees(binary_angle(larger(radians * (180 / PI), -360.0f)));
}

FUNCTION rule_Vec vec_polar(uint angle, float length) {
  float2 unit = unit_vector(angle);
  return vec_of(unit.x * length, unit.y * -length);
}

FUNCTION rule_Vec middle_of(Cell cell) {
  return vec_of(cell.x + 0.5f, cell.y + 0.5f);
}

FUNCTION void place_at(World* w, Body* body, rule_Vec at, uint line) {
  place_body(w, body, at.x, at.y, line);
  w->jump_line = line;
}

FUNCTION rule_Colour colour_of(float red, float green, float blue) {
  rule_Colour colour = {red, green, blue};
  return colour;
}

FUNCTION rule_Colour blend_colours(rule_Colour a, rule_Colour b, float share) {
  return colour_of(between(a.red, b.red, share), between(a.green, b.green, share),
                   between(a.blue, b.blue, share));
}

FUNCTION rule_Colour colour_of_field(World* w, int field, float share, uint line) {
  if (!is_field(w, field, line)) return colour_of(0, 0, 0);
  float4 hue = w->palette[field * ramp_length + (int)(within(share, 0, 1) * (ramp_length - 1))];
  return colour_of(hue.x, hue.y, hue.z);
}

FUNCTION float uniform_between(World* w, float low, float high) {
  return between(low, high, random_unit(&w->random));
}

// Rounding can leave the remainder just outside its range, which runs from 0 to short of the divisor.
FUNCTION float modulo(float x, float divisor) {
  float rest = x - divisor * round_down(quotient(x, divisor));
  if (divisor > 0 ? rest < 0 : rest > 0) rest += divisor;
  return magnitude(rest) >= magnitude(divisor) ? float_from(bits_of(divisor) - 1) : rest;
}

FUNCTION float sign_of(float x) {
  return (float)((x > 0) - (x < 0));
}

FUNCTION float tangent(float x) {
  float2 unit = cos_and_sin(x);
  return quotient(unit.y, unit.x);
}

// The model and the world. The casts keep rules from assigning to what the accessors rely on.
#define rule_param(name) (world->params.name)
#define rule_has(name) HAS_##name
#define rule_field_count FIELD_COUNT
#define rule_world_width(w) ((int)(w)->grid.width)
#define rule_world_height(w) ((int)(w)->grid.height)
#define rule_world_middle(w) vec_of((w)->grid.width * 0.5f, (w)->grid.height * 0.5f)
#define rule_step_count(w) ((int)min((w)->launch.step, (ulong)2147483647))
#define rule_population(w) ((int)(w)->launch.population)

// An agent.
#define rule_id(self) ((int)(self)->body.id)
#define rule_position(self) vec_of((self)->body.x * 0x1p-16f, (self)->body.y * 0x1p-16f)
#define rule_heading(self) in_degrees((self)->body.heading)
#define rule_here(self) cell_of((self)->body)
#define rule_ahead(w, self, angle, distance) \
  wrapped((w)->grid, cell_ahead(w, &(self)->body, angle, distance, __LINE__))
#define rule_turn(w, self, angle) ((void)((self)->body.heading += checked_angle(w, angle, __LINE__)))
#define rule_set_heading(w, self, angle) ((void)((self)->body.heading = checked_angle(w, angle, __LINE__)))
#define rule_forward(w, self, distance) go_forward(w, &(self)->body, distance, __LINE__)
#define rule_can_move(w, self, angle, distance) could_go(w, (self)->body, angle, distance, __LINE__)
#define rule_place(w, self, at) place_at(w, &(self)->body, at, __LINE__)
#define rule_own_patch(w, self) cell_for_id(w, (self)->body.id)
#define rule_sniff(w, field, self, angle, distance) \
  read_field(w, field, cell_ahead(w, &(self)->body, angle, distance, __LINE__), __LINE__)
#define rule_deposit(w, field, self, drops) add_deposit(w, field, cell_of((self)->body), drops, __LINE__)
#define rule_claim(w, patch) claim_cell(w, patch)

// Any patch.
#define rule_patch(x, y) cell_at(AS_INT(x), AS_INT(y))
#define rule_middle(patch) middle_of(patch)
#define rule_field_at(w, field, patch) read_field(w, field, patch, __LINE__)
#define rule_layer_at(w, layer, patch) read_layer(w, layer, patch, __LINE__)
#define rule_is_wall(w, patch) is_solid((w)->grid, (w)->walls, wrapped((w)->grid, patch))
#define rule_head_count(w, patch) read_head_count(w, patch)
#define rule_max_direction(w, field, patch) read_direction(w, field, patch, 1, __LINE__)
#define rule_min_direction(w, field, patch) read_direction(w, field, patch, -1, __LINE__)
#define rule_gradient(w, field, patch) vec_from(read_gradient(w, field, patch, __LINE__))
#define rule_deposit_at(w, field, patch, drops) \
  add_deposit(w, field, wrapped((w)->grid, patch), drops, __LINE__)
#define rule_add_to_layer(w, layer, patch, amount) change_layer(w, layer, patch, AS_INT(amount), __LINE__)

// A patch's own rule.
#define rule_set_field(w, field, value) write_own_field(w, field, value, __LINE__)
#define rule_set_layer(w, layer, value) write_own_layer(w, layer, AS_INT(value), __LINE__)

// Chance.
#define rule_random(w) random_unit(&(w)->random)
#define rule_random_between(w, low, high) uniform_between(w, low, high)
#define rule_random_int(w, limit) random_index(w, AS_INT(limit), __LINE__)
#define rule_random_normal(w) random_gaussian(&(w)->random)
#define rule_chance(w, probability) (random_unit(&(w)->random) < NOT_NAN(probability))

// Numbers.
#define rule_PI PI
#define rule_abs(x) magnitude(x)
#define rule_sign(x) sign_of(NOT_NAN(x))
#define rule_min(a, b) smaller(NOT_NAN(a), NOT_NAN(b))
#define rule_max(a, b) larger(NOT_NAN(a), NOT_NAN(b))
#define rule_clamp(x, low, high) within(NOT_NAN(x), NOT_NAN(low), NOT_NAN(high))
#define rule_mix(from, to, share) between(from, to, share)
#define rule_smoothstep(low, high, x) smooth_step(NOT_NAN(low), NOT_NAN(high), NOT_NAN(x))
#define rule_floor(x) round_down(x)
#define rule_ceil(x) (-round_down(-(x)))
#define rule_round(x) round_nearest(x)
#define rule_mod(x, divisor) modulo(x, divisor)
#define rule_to_int(x) saturating_int(NOT_NAN(x))
#define rule_sqrt(x) square_root((float)(x))
#define rule_exp(x) exponential(x)
#define rule_log(x) logarithm(x)
#define rule_pow(base, exponent) raise(base, exponent)
#define rule_tanh(x) hyperbolic_tangent(x)
#define rule_sin(angle) (cos_and_sin(angle).y)
#define rule_cos(angle) (cos_and_sin(angle).x)
#define rule_tan(angle) tangent(angle)
#define rule_atan2(y, x) arc_tangent(y, x)
#define rule_radians(angle) ((angle) * (PI / 180))
#define rule_degrees(angle) ((angle) * (180 / PI))

// Vectors.
#define rule_vec(x, y) vec_of(x, y)
#define rule_polar(angle, length) vec_polar(checked_angle(world, angle, __LINE__), length)
#define rule_add(a, b) vec_sum(a, b, 1)
#define rule_subtract(a, b) vec_sum(a, b, -1)
#define rule_scale(a, factor) vec_sum(vec_of(0, 0), a, factor)
#define rule_dot(a, b) vec_dot(a, b)
#define rule_length(a) vec_length(a)
#define rule_distance(a, b) vec_length(vec_sum(a, b, -1))
#define rule_angle_of(a) vec_angle(world, a, __LINE__)

// Colours, in linear light.
#define rule_rgb(red, green, blue) colour_of(red, green, blue)
#define rule_blend(a, b, share) blend_colours(a, b, share)
#define rule_brighten(colour, factor) blend_colours(colour_of(0, 0, 0), colour, factor)
#define rule_field_colour(w, field, share) colour_of_field(w, field, share, __LINE__)
