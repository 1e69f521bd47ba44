// The words of .cl files. They keep their names, their arguments and their results for good.

#include <array>
#include "sim/agents/language/tree/words.hpp"

namespace myxo::agents {

namespace c_entries {

using namespace effect;

// clang-format off
constexpr auto entries = std::to_array<WordEntry>({
    // The parser writes these out of other words.
    {"nothing param(name name)", "", 0, "The value of one of the scene's parameters."},
    {"nothing has(name name)", "", 0, "In `#if has(NAME)`, whether the scene declares that field, layer or parameter."},
    {"nothing global(name name)", "", 0, "The value of one of the scene's globals."},
    {"nothing set_global(w, name name, float value)", "", 0, "Sets a global. Only the world's own rules may call it."},
    {"nothing add_to_global(w, name name, float amount)", "", 0, "Adds to a global."},
    {"nothing measure(w, name name)", "", 0, "The value of `measure_NAME` when the phase began."},
    {"nothing give(w, agent other, name name, float amount)", "", 0, "Adds to a state variable of the other agent."},
    {"nothing chance(w, float probability)", "", 0, "True with that probability, from 0 to 1."},

    {"int world_width(w)", "w->grid.width", 0, "The world's width, in patches."},
    {"int world_height(w)", "w->grid.height", 0, "The world's height, in patches."},
    {"vector world_middle(w)", "world_middle(w)", 0, "The position of the world's centre."},
    {"int step_count(w)", "step_count(w)", 0, "How many steps have been taken."},
    {"int population(w)", "(int)w->launch.population", reads_population, "The number of agents in the calling agent's breed."},
    {"int count_of(w, breed Type)", "count_of(w, $)", reads_counts, "The number of agents of the breed."},
    {"nothing halt(w)", "halt(w)", halts, "Ends the run when this step or button has finished."},

    {"int id(agent self)", "(int){0}.body.id", 0, "The agent's number."},
    {"vector position(agent self)", "position_of({0}.body)", 0, "Where the agent is, as a Vec."},
    {"float heading(agent self)", "in_degrees({0}.body.heading)", 0, "The way that the agent faces, in degrees anticlockwise from east."},
    {"patch here(agent self)", "cell_of({0}.body)", 0, "The Patch that the agent is on."},
    {"patch ahead(w, agent* self, float angle, float distance)", "wrapped(w->grid, cell_ahead(w, {0}.body, {1}, {2}, @))", 0, "The Patch at that distance from the agent, at that angle to its heading."},
    {"nothing turn(w, agent& self, float angle)", "{0}.body.heading += checked_angle(w, {1}, @)", 0, "Turns to the left by that many degrees, or to the right if they are negative."},
    {"nothing set_heading(w, agent& self, float angle)", "{0}.body.heading = checked_angle(w, {1}, @)", 0, "Turns to that heading."},
    {"bool forward(w, agent& self, float distance)", "go_forward(w, &{0}.body, {1}, @)", moves, "Moves and returns true. If a wall is in the way, it stays and returns false."},
    {"bool can_move(w, agent self, float angle, float distance)", "could_go(w, {0}.body, {1}, {2}, @)", 0, "Whether a move of that distance, at that angle to the heading, would succeed."},
    {"nothing place(w, agent& self, vector at)", "place_at(w, &{0}.body, {1}, @)", moves, "Jumps to that position, whatever lies between, and even into a wall."},
    {"nothing move_to(w, agent& self, patch patch)", "place_at(w, &{0}.body, middle_of({1}), @)", moves, "Jumps to the middle of a patch, even if the patch is a wall."},
    {"patch own_patch(w, agent self)", "cell_for_id(w, {0}.body.id)", 0, "A random Patch that is different for each agent, as long as there are enough patches."},
    {"float sniff(w, int field, agent* self, float angle, float distance)", "read_field(w, {0}, cell_ahead(w, {1}.body, {2}, {3}, @), @)", reads_fields, "The field's value at that distance from the agent, at that angle to its heading."},
    {"nothing deposit(w, int field, agent self, float drops)", "add_deposit(w, {0}, cell_of({1}.body), {2}, @)", deposits, "Adds that many drops to the field where the agent stands."},
    {"nothing claim(w, patch patch)", "claim_cell(w, {0})", claims_patch, "Claims a patch. The breed's settle rule learns whether the agent won it."},
    {"bool uphill(w, int field, agent& self)", "face_uphill(w, {0}, &{1}.body, 1, @)", reads_fields, "Faces the highest of the eight neighbouring patches and returns true, if that is higher than this one."},
    {"bool downhill(w, int field, agent& self)", "face_uphill(w, {0}, &{1}.body, -1, @)", reads_fields, "Faces the lowest of the eight neighbouring patches and returns true, if that is lower than this one."},
    {"nothing turn_towards(w, agent& self, float angle, float most)", "turn_body_towards(w, &{0}.body, {1}, {2}, @)", 0, "Turns towards that heading by at most `most` degrees. A negative `most` turns away."},
    {"vector way_to(w, agent self, vector place)", "shortest_offset(w, {0}.body, body_at(w, {1}, @))", 0, "The shortest Vec from the agent to a position, which may cross an edge that wraps."},

    {"cursor for_each_near(w, breed Type, name name, agent self, float radius)", "cursor_near(w, $, {0}.body, {1}, @)", iterates, "Runs the block for each agent of the breed within the radius."},
    {"cursor for_each_around(w, breed Type, name name, vector place, float radius)", "cursor_near(w, $, body_at(w, {0}, @), {1}, @)", iterates, "Runs the block for each agent of the breed within the radius of a position."},
    {"cursor for_each_on(w, breed Type, name name, patch patch)", "cursor_on(w, $, {0})", iterates, "Runs the block for each agent of the breed on the patch."},
    {"bool occupant(w, breed Type, patch patch, agent& other)", "fetch_%(w, random_slot_on(w, $, {0}), &{1})", samples, "Copies a random agent on the patch into `&other`. Returns false if there is none."},
    {"int count_on(w, breed Type, patch patch)", "count_on(w, $, {0})", samples, "The number of agents of the breed on the patch."},
    {"vector offset(w, agent self, agent other)", "shortest_offset(w, {0}.body, {1}.body)", 0, "The Vec from one agent to another, by the shortest way."},
    {"nothing kill(w, agent other)", "kill_agent(w, $, SLOT_OF({0}), @)", kills, "Removes the other agent when the phase ends."},
    {"nothing claim_agent(w, agent other)", "claim_other(w, $, SLOT_OF({0}), @)", claims_agent, "Claims another agent. The breed's settle rule learns whether this one won it."},
    {"nothing hatch(w, agent self, whole count)", "hatch_from(w, $, SLOT_OF({0}), {1}, @)", hatches, "Makes copies of the agent, as it is at the end of the phase."},
    {"nothing die(w, agent self)", "end_life(w, $, SLOT_OF({0}), @)", dies, "Removes the agent when the phase ends. The rest of its rule still runs."},
    {"nothing sprout(w, breed Type, patch patch, whole count)", "sprout_on(w, $, {0}, {1}, @)", sprouts, "Makes agents in the middle of a patch, with a random heading and the breed's initial values."},

    {"patch patch(whole x, whole y)", "cell_at({0}, {1})", 0, "The Patch at those coordinates."},
    {"vector middle(patch patch)", "middle_of({0})", 0, "The position of the patch's centre."},
    {"patch neighbour(w, patch patch, whole k)", "neighbour_of(w, {0}, {1})", 0, "The neighbouring patch that lies 45k degrees from east."},
    {"patch free_neighbour(w, patch patch)", "free_neighbour_of(w, {0})", reads_head_counts | draws, "A random neighbour with no agent on it and no wall in the way, or else the patch itself."},
    {"patch random_patch(w)", "random_cell(w)", draws, "A random patch, which may be a wall."},
    {"bool same_patch(patch a, patch b)", "is_same_cell({0}, {1})", 0, "Whether two patches are the same."},
    {"float field_at(w, int field, patch patch)", "read_field(w, {0}, {1}, @)", reads_fields, "The field's value on the patch."},
    {"int layer_at(w, int layer, patch patch)", "read_layer(w, {0}, {1}, @)", 0, "The layer's value on the patch."},
    {"bool is_wall(w, patch patch)", "is_wall(w, {0})", 0, "Whether the patch is a wall."},
    {"int head_count(w, patch patch)", "read_head_count(w, {0})", reads_head_counts, "The number of agents of all breeds on the patch."},
    {"float max_direction(w, int field, patch patch)", "read_direction(w, {0}, {1}, 1, @)", reads_fields, "Which way the field rises from the patch."},
    {"float min_direction(w, int field, patch patch)", "read_direction(w, {0}, {1}, -1, @)", reads_fields, "Which way the field falls from the patch."},
    {"vector gradient(w, int field, patch patch)", "read_gradient(w, {0}, {1}, @)", reads_fields, "The slope of the field at the patch, as a Vec."},
    {"nothing deposit_at(w, int field, patch patch, float drops)", "add_deposit(w, {0}, wrapped(w->grid, {1}), {2}, @)", deposits, "Adds that many drops to the field on any patch."},
    {"nothing add_to_layer(w, int layer, patch patch, whole amount)", "change_layer(w, {0}, {1}, {2}, @)", adds_to_layer, "Adds to the layer on any patch."},
    {"nothing set_field(w, int field, float value)", "write_own_field(w, {0}, {1}, @)", sets_own_field, "Sets the field on this patch. Only a patch's rule may call it."},
    {"nothing set_layer(w, int layer, whole value)", "write_own_layer(w, {0}, {1}, @)", sets_own_layer, "Sets the layer on this patch. Only a patch's rule may call it."},

    {"float random(w)", "random_unit(&w->random)", draws, "A random float from 0 up to but not including 1."},
    {"float random_between(w, float low, float high)", "uniform_between(w, {0}, {1})", draws, "A random float from `low` to `high`."},
    {"int random_int(w, whole limit)", "random_index(w, {0}, @)", draws, "A random int from 0 to one less than the limit."},
    {"float random_normal(w)", "random_gaussian(&w->random)", draws, "A random float from the normal distribution, with mean 0 and deviation 1."},

    {"float abs(float x)", "magnitude({0})", 0, "The number without its sign."},
    {"float sign(float x)", "(float)sign_of(NOT_NAN({0}, @))", 0, "1 for a positive number, -1 for a negative one, and otherwise 0."},
    {"float min(float a, float b)", "smaller(NOT_NAN({0}, @), NOT_NAN({1}, @))", 0, "The smaller of the two."},
    {"float max(float a, float b)", "larger(NOT_NAN({0}, @), NOT_NAN({1}, @))", 0, "The larger of the two."},
    {"float clamp(float x, float low, float high)", "within(NOT_NAN({0}, @), NOT_NAN({1}, @), NOT_NAN({2}, @))", 0, "The nearest number to x from `low` to `high`."},
    {"float mix(float from, float to, float share)", "between({0}, {1}, {2})", 0, "Goes from `from` at a share of 0 to `to` at 1."},
    {"float smoothstep(float low, float high, float x)", "smooth_step(NOT_NAN({0}, @), NOT_NAN({1}, @), NOT_NAN({2}, @))", 0, "Rises smoothly from 0 at `low` to 1 at `high`."},
    {"float floor(float x)", "round_down({0})", 0, "Rounds down."},
    {"float ceil(float x)", "-round_down(-{0})", 0, "Rounds up."},
    {"float round(float x)", "round_nearest({0})", 0, "Rounds to the nearest whole number. Halves round up."},
    {"float mod(float x, float divisor)", "modulo({0}, {1})", 0, "The remainder, which has the sign of the divisor."},
    {"int to_int(float x)", "saturating_int(NOT_NAN({0}, @))", 0, "Turns a float into an int."},
    {"float sqrt(float x)", "square_root({0})", 0, "The square root."},
    {"float exp(float x)", "exponential({0})", 0, "e to the power x."},
    {"float log(float x)", "logarithm({0})", 0, "The natural logarithm."},
    {"float pow(float base, float exponent)", "raise({0}, {1})", 0, "The base to that power."},
    {"float tanh(float x)", "hyperbolic_tangent({0})", 0, "The hyperbolic tangent."},
    {"float sin(float angle)", "cos_and_sin({0}).y", 0, "The sine of an angle in radians."},
    {"float cos(float angle)", "cos_and_sin({0}).x", 0, "The cosine of an angle in radians."},
    {"float tan(float angle)", "tangent(cos_and_sin({0}))", 0, "The tangent of an angle in radians."},
    {"float atan2(float y, float x)", "arc_tangent({0}, {1})", 0, "The angle of the point (x, y), in radians."},
    {"float radians(float angle)", "{0} * (PI / 180)", 0, "Turns degrees into radians."},
    {"float degrees(float angle)", "{0} * (180 / PI)", 0, "Turns radians into degrees."},

    {"vector vec(float x, float y)", "vec_of({0}, {1})", 0, "Makes a Vec."},
    {"vector polar(float angle, float length)", "vec_polar(checked_angle(w, {0}, @), {1})", 0, "The Vec of that length along that heading, in degrees."},
    {"vector add(vector a, vector b)", "vec_sum({0}, {1}, 1)", 0, "The sum of two Vecs."},
    {"vector subtract(vector a, vector b)", "vec_sum({0}, {1}, -1)", 0, "The Vec a less the Vec b."},
    {"vector scale(vector a, float factor)", "vec_sum(vec_of(0, 0), {0}, {1})", 0, "The Vec times a number."},
    {"float dot(vector a, vector b)", "vec_dot({0}, {1})", 0, "The dot product."},
    {"float length(vector a)", "vec_length({0})", 0, "The length of a Vec."},
    {"float distance(vector a, vector b)", "vec_length(vec_sum({0}, {1}, -1))", 0, "The length of the straight line between two positions."},
    {"float angle_of(vector a)", "vec_angle(w, {0}, @)", 0, "The heading along a Vec, in degrees."},
    {"float angle_between(float from, float to)", "turn_between(w, {0}, {1}, @)", 0, "The shortest turn from one heading to another."},

    {"colour rgb(float red, float green, float blue)", "colour_of({0}, {1}, {2})", 0, "Makes a Colour, in linear light."},
    {"colour blend(colour a, colour b, float share)", "blend_colours({0}, {1}, {2})", 0, "Goes from the colour a at a share of 0 to b at 1."},
    {"colour brighten(colour colour, float factor)", "blend_colours(colour_of(0, 0, 0), {0}, {1})", 0, "The colour times a number."},
    {"colour field_colour(w, int field, float share)", "colour_of_field(w, {0}, {1}, @)", reads_palette, "Goes from the field's `haze` at 0 to its `colour` at 1."},

    {"vec4 vec4(float x, float y, float z, float w)", "vec4_of({0}, {1}, {2}, {3})", 0, "Makes a Vec4."},
    {"vec4 rotate(quat quat, vec4 vec)", "rotated_by({0}, {1})", 0, "Rotates x, y and z, and leaves w unchanged."},
    {"vec4 transform(mat4 matrix, vec4 vec)", "transformed_by({0}, {1})", 0, "The matrix times the column vector."},
    {"colour picture_at(w, image picture, float u, float v)", "read_picture(w, {0}, {1}, {2}, @)", 0, "The Colour at (u, v), where (0, 0) is the picture's top left and (1, 1) its bottom right."},
    {"int picture_width(w, image picture)", "(int)picture_word(w, {0}, 0)", 0, "The picture's width in pixels, or 0 if there is no picture."},
    {"int picture_height(w, image picture)", "(int)picture_word(w, {0}, 1)", 0, "The picture's height in pixels, or 0 if there is no picture."},
    {"float luminance(colour colour)", "luminance_of({0})", 0, "The colour's brightness, from 0 for black to 1 for white."},
    {"vec4 channels(colour colour)", "channels_of({0})", 0, "A Vec4 of the colour's red, green and blue, followed by 1."},
});
// clang-format on

}  // namespace c_entries

std::span<const WordEntry> c_word_entries() {
  return c_entries::entries;
}

}  // namespace myxo::agents
