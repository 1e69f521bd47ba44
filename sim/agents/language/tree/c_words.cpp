// The words of .cl files. They keep their names, their arguments and their results for good.

#include <array>
#include "sim/agents/language/tree/words.hpp"

namespace myxo::agents {

namespace c_entries {

using namespace effect;

// clang-format off
constexpr auto entries = std::to_array<WordEntry>({
    // The parser writes these out of other words.
    {"nothing param(name name)"},
    {"nothing has(name name)"},
    {"nothing global(name name)"},
    {"nothing set_global(w, name name, float value)"},
    {"nothing add_to_global(w, name name, float amount)"},
    {"nothing measure(w, name name)"},
    {"nothing give(w, agent other, name name, float amount)"},
    {"nothing chance(w, float probability)"},

    {"int world_width(w)", "w->grid.width"},
    {"int world_height(w)", "w->grid.height"},
    {"vector world_middle(w)", "world_middle(w)"},
    {"int step_count(w)", "step_count(w)"},
    {"int population(w)", "(int)w->launch.population", reads_population},
    {"int count_of(w, breed Type)", "count_of(w, $)", reads_counts},
    {"nothing halt(w)", "halt(w)", halts},

    {"int id(agent self)", "(int){0}.body.id"},
    {"vector position(agent self)", "position_of({0}.body)"},
    {"float heading(agent self)", "in_degrees({0}.body.heading)"},
    {"patch here(agent self)", "cell_of({0}.body)"},
    {"patch ahead(w, agent* self, float angle, float distance)", "wrapped(w->grid, cell_ahead(w, {0}.body, {1}, {2}, @))"},
    {"nothing turn(w, agent& self, float angle)", "{0}.body.heading += checked_angle(w, {1}, @)"},
    {"nothing set_heading(w, agent& self, float angle)", "{0}.body.heading = checked_angle(w, {1}, @)"},
    {"bool forward(w, agent& self, float distance)", "go_forward(w, &{0}.body, {1}, @)", moves},
    {"bool can_move(w, agent self, float angle, float distance)", "could_go(w, {0}.body, {1}, {2}, @)"},
    {"nothing place(w, agent& self, vector at)", "place_at(w, &{0}.body, {1}, @)", moves},
    {"nothing move_to(w, agent& self, patch patch)", "place_at(w, &{0}.body, middle_of({1}), @)", moves},
    {"patch own_patch(w, agent self)", "cell_for_id(w, {0}.body.id)"},
    {"float sniff(w, int field, agent* self, float angle, float distance)", "read_field(w, {0}, cell_ahead(w, {1}.body, {2}, {3}, @), @)", reads_fields},
    {"nothing deposit(w, int field, agent self, float drops)", "add_deposit(w, {0}, cell_of({1}.body), {2}, @)", deposits},
    {"nothing claim(w, patch patch)", "claim_cell(w, {0})", claims_patch},
    {"bool uphill(w, int field, agent& self)", "face_uphill(w, {0}, &{1}.body, 1, @)", reads_fields},
    {"bool downhill(w, int field, agent& self)", "face_uphill(w, {0}, &{1}.body, -1, @)", reads_fields},
    {"nothing turn_towards(w, agent& self, float angle, float most)", "turn_body_towards(w, &{0}.body, {1}, {2}, @)"},
    {"vector way_to(w, agent self, vector place)", "shortest_offset(w, {0}.body, body_at(w, {1}, @))"},

    {"cursor for_each_near(w, breed Type, name name, agent self, float radius)", "cursor_near(w, $, {0}.body, {1}, @)", iterates},
    {"cursor for_each_around(w, breed Type, name name, vector place, float radius)", "cursor_near(w, $, body_at(w, {0}, @), {1}, @)", iterates},
    {"cursor for_each_on(w, breed Type, name name, patch patch)", "cursor_on(w, $, {0})", iterates},
    {"bool occupant(w, breed Type, patch patch, agent& other)", "fetch_%(w, random_slot_on(w, $, {0}), &{1})", samples},
    {"int count_on(w, breed Type, patch patch)", "count_on(w, $, {0})", samples},
    {"vector offset(w, agent self, agent other)", "shortest_offset(w, {0}.body, {1}.body)"},
    {"nothing kill(w, agent other)", "kill_agent(w, $, SLOT_OF({0}), @)", kills},
    {"nothing claim_agent(w, agent other)", "claim_other(w, $, SLOT_OF({0}), @)", claims_agent},
    {"nothing hatch(w, agent self, whole count)", "hatch_from(w, $, SLOT_OF({0}), {1}, @)", hatches},
    {"nothing die(w, agent self)", "end_life(w, $, SLOT_OF({0}), @)", dies},
    {"nothing sprout(w, breed Type, patch patch, whole count)", "sprout_on(w, $, {0}, {1}, @)", sprouts},

    {"patch patch(whole x, whole y)", "cell_at({0}, {1})"},
    {"vector middle(patch patch)", "middle_of({0})"},
    {"patch neighbour(w, patch patch, whole k)", "neighbour_of(w, {0}, {1})"},
    {"patch free_neighbour(w, patch patch)", "free_neighbour_of(w, {0})", reads_head_counts | draws},
    {"patch random_patch(w)", "random_cell(w)", draws},
    {"bool same_patch(patch a, patch b)", "is_same_cell({0}, {1})"},
    {"float field_at(w, int field, patch patch)", "read_field(w, {0}, {1}, @)", reads_fields},
    {"int layer_at(w, int layer, patch patch)", "read_layer(w, {0}, {1}, @)"},
    {"bool is_wall(w, patch patch)", "is_wall(w, {0})"},
    {"int head_count(w, patch patch)", "read_head_count(w, {0})", reads_head_counts},
    {"float max_direction(w, int field, patch patch)", "read_direction(w, {0}, {1}, 1, @)", reads_fields},
    {"float min_direction(w, int field, patch patch)", "read_direction(w, {0}, {1}, -1, @)", reads_fields},
    {"vector gradient(w, int field, patch patch)", "read_gradient(w, {0}, {1}, @)", reads_fields},
    {"nothing deposit_at(w, int field, patch patch, float drops)", "add_deposit(w, {0}, wrapped(w->grid, {1}), {2}, @)", deposits},
    {"nothing add_to_layer(w, int layer, patch patch, whole amount)", "change_layer(w, {0}, {1}, {2}, @)", adds_to_layer},
    {"nothing set_field(w, int field, float value)", "write_own_field(w, {0}, {1}, @)", sets_own_field},
    {"nothing set_layer(w, int layer, whole value)", "write_own_layer(w, {0}, {1}, @)", sets_own_layer},

    {"float random(w)", "random_unit(&w->random)", draws},
    {"float random_between(w, float low, float high)", "uniform_between(w, {0}, {1})", draws},
    {"int random_int(w, whole limit)", "random_index(w, {0}, @)", draws},
    {"float random_normal(w)", "random_gaussian(&w->random)", draws},

    {"float abs(float x)", "magnitude({0})"},
    {"float sign(float x)", "(float)sign_of(NOT_NAN({0}, @))"},
    {"float min(float a, float b)", "smaller(NOT_NAN({0}, @), NOT_NAN({1}, @))"},
    {"float max(float a, float b)", "larger(NOT_NAN({0}, @), NOT_NAN({1}, @))"},
    {"float clamp(float x, float low, float high)", "within(NOT_NAN({0}, @), NOT_NAN({1}, @), NOT_NAN({2}, @))"},
    {"float mix(float from, float to, float share)", "between({0}, {1}, {2})"},
    {"float smoothstep(float low, float high, float x)", "smooth_step(NOT_NAN({0}, @), NOT_NAN({1}, @), NOT_NAN({2}, @))"},
    {"float floor(float x)", "round_down({0})"},
    {"float ceil(float x)", "-round_down(-{0})"},
    {"float round(float x)", "round_nearest({0})"},
    {"float mod(float x, float divisor)", "modulo({0}, {1})"},
    {"int to_int(float x)", "saturating_int(NOT_NAN({0}, @))"},
    {"float sqrt(float x)", "square_root({0})"},
    {"float exp(float x)", "exponential({0})"},
    {"float log(float x)", "logarithm({0})"},
    {"float pow(float base, float exponent)", "raise({0}, {1})"},
    {"float tanh(float x)", "hyperbolic_tangent({0})"},
    {"float sin(float angle)", "cos_and_sin({0}).y"},
    {"float cos(float angle)", "cos_and_sin({0}).x"},
    {"float tan(float angle)", "tangent(cos_and_sin({0}))"},
    {"float atan2(float y, float x)", "arc_tangent({0}, {1})"},
    {"float radians(float angle)", "{0} * (PI / 180)"},
    {"float degrees(float angle)", "{0} * (180 / PI)"},

    {"vector vec(float x, float y)", "vec_of({0}, {1})"},
    {"vector polar(float angle, float length)", "vec_polar(checked_angle(w, {0}, @), {1})"},
    {"vector add(vector a, vector b)", "vec_sum({0}, {1}, 1)"},
    {"vector subtract(vector a, vector b)", "vec_sum({0}, {1}, -1)"},
    {"vector scale(vector a, float factor)", "vec_sum(vec_of(0, 0), {0}, {1})"},
    {"float dot(vector a, vector b)", "vec_dot({0}, {1})"},
    {"float length(vector a)", "vec_length({0})"},
    {"float distance(vector a, vector b)", "vec_length(vec_sum({0}, {1}, -1))"},
    {"float angle_of(vector a)", "vec_angle(w, {0}, @)"},
    {"float angle_between(float from, float to)", "turn_between(w, {0}, {1}, @)"},

    {"colour rgb(float red, float green, float blue)", "colour_of({0}, {1}, {2})"},
    {"colour blend(colour a, colour b, float share)", "blend_colours({0}, {1}, {2})"},
    {"colour brighten(colour colour, float factor)", "blend_colours(colour_of(0, 0, 0), {0}, {1})"},
    {"colour field_colour(w, int field, float share)", "colour_of_field(w, {0}, {1}, @)", reads_palette},

    {"vec4 vec4(float x, float y, float z, float w)", "vec4_of({0}, {1}, {2}, {3})"},
    {"vec4 rotate(quat quat, vec4 vec)", "rotated_by({0}, {1})"},
    {"vec4 transform(mat4 matrix, vec4 vec)", "transformed_by({0}, {1})"},
    {"colour picture_at(w, image picture, float u, float v)", "read_picture(w, {0}, {1}, {2}, @)"},
    {"int picture_width(w, image picture)", "(int)picture_word(w, {0}, 0)"},
    {"int picture_height(w, image picture)", "(int)picture_word(w, {0}, 1)"},
    {"float luminance(colour colour)", "luminance_of({0})"},
    {"vec4 channels(colour colour)", "channels_of({0})"},
});
// clang-format on

}  // namespace c_entries

std::span<const WordEntry> c_word_entries() {
  return c_entries::entries;
}

}  // namespace myxo::agents
