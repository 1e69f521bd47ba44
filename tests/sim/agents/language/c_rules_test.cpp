#include "sim/agents/language/tree/words.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* bug_model = R"(
world.size = [6, 6]
fields.scent.drop = 1
fields.still = {}
layers.food = {}
breeds.bug = { count = 1, state = { a = 0.0 } }
params.reach.value = 9
params.mistake = { type = "int", value = 0 }
params.mood = { value = "Glad", choices = ["sad", "glad"] }
)";

std::string error_of(Device& device, const std::string& rules, const Settings& settings = {}) {
  const ScratchFolder scratch;
  return without_columns(error_from(
      [&] { open_simulation(device, scene_of(scratch.model(bug_model, rules), settings))->step(1); }));
}

// The statement stands on line 3.
std::string step_with(const std::string& statement) {
  return "/* A bug\n   of a kind. */ void bug_step(Bug* self, World* w) {\n" + statement + "\n}";
}

MYXO_ON_EACH_DEVICE(Language);

TEST_P(Language, ItsWordsMeanWhatTheManualSays) {
  const std::vector<std::pair<std::string, double>> cases{
      {"abs(-2.5) + sign(-3) + min(1, 2) + max(1, 2) + clamp(9, 0, 4)", 8.5},
      {"floor(-1.5) * 100 + ceil(1.2) * 10 + round(2.5)", -177},
      {"mod(-1, 360) + mix(2, 4, 0.25) + smoothstep(0, 2, 1)", 362},
      {"to_int(3e9) == 2147483647 && to_int(sqrt(-1)) == 0 && to_int(-1.9) == -1", 1},
      {"pow(3, 2) + exp(log(5)) + tanh(20) + sqrt(16)", 19},
      {"sin(radians(30)) + cos(PI) + tan(PI / 4) + degrees(atan2(1, 1))", 45.5},
      {"angle_of(vec(0, -1)) + length(scale(vec(3, 4), 2)) + dot(vec(1, 2), vec(3, 4))", 111},
      {"distance(add(vec(1, 1), polar(90, 2)), subtract(vec(1, 0), vec(0, 1)))", 0},
      {"world_width(w) + world_height(w) + world_middle(w).x + step_count(w) + population(w) + id(self)", 16},
      {"heading(self) + position(self).x + here(self).y + middle(ahead(w, self, 90, 1)).x",
       90 + 2.25 + 3 + 1.5},
      {"head_count(w, here(self)) + head_count(w, patch(0, 0)) + is_wall(w, here(self)) + can_move(w, self, "
       "0, 1)",
       2},
      {"max_direction(w, scent, here(self)) + min_direction(w, scent, here(self)) + gradient(w, scent, "
       "here(self)).y",
       225 + 45 + 2},
      {"param(reach) / 2 + (param(mood) == mood_glad) + field_count", 7.5},
      {"16777217.0 - 16777216.0f", 0},
      {"16777216.0 + 1.0 - 16777216.0", 0},
      {"(float)16777217 - 16777216", 0},
      // Names that OpenCL or C++ keep for themselves, and a model's own function in place of a word.
      {"local + step + class + chance(2)", 26}};
  std::string rules = R"(
    void patch_setup(Patch self, World* w) { set_field(w, scent, 2 * self.y - self.x); }
    void bug_setup(Bug* self, World* w) { place(w, self, vec(2.25 - 6, 3.5)); set_heading(w, self, 45); turn(w, self, -315); }
    static inline float chance(float half) { return 10 * half; })";
  for (std::size_t i = 0; i < cases.size(); ++i) {
    rules += fmt::format(
        "\nfloat measure_m{}(Bug* self, World* w) {{ int local = 1, step = 2, class = 3; return {}; }}", i,
        cases[i].first);
  }
  const ScratchFolder scratch;
  const auto measures = open_simulation(device(), scene_of(scratch.model(bug_model, rules)))->measures();
  for (std::size_t i = 0; i < cases.size(); ++i)
    EXPECT_NEAR(measures[i].value, cases[i].second, 1e-4) << cases[i].first;
}

TEST_P(Language, DrawsHaveTheirDistributionsAndComeInTheOrderWritten) {
  const ScratchFolder scratch;
  const std::string model = scratch.model("world.size = [200, 200]\nlayers.unused = {}", R"(
    float first(float a, float b) { return a; }
    float measure_unit(Patch self, World* w) { return random(w); }
    float measure_first(Patch self, World* w) { return first(random(w), random(w)); }
    float measure_left(Patch self, World* w) { return random(w) + 0 * random(w); }
    float measure_between(Patch self, World* w) { return random_between(w, 2, 4); }
    float measure_int(Patch self, World* w) { return random_int(w, 3); }
    float measure_square(Patch self, World* w) { return pow(random_normal(w), 2); }
    float measure_chance(Patch self, World* w) { return chance(w, 0.2); })");
  const auto measures = open_simulation(device(), scene_of(model))->measures();
  const std::array means{0.5, 0.5, 0.5, 3.0, 1.0, 1.0, 0.2};
  for (std::size_t i = 0; i < means.size(); ++i)
    EXPECT_NEAR(measures[i].value / 40000, means.at(i), 0.025) << measures[i].name;
  EXPECT_EQ(measures[1].value, measures[0].value);
  EXPECT_EQ(measures[2].value, measures[0].value);
}

TEST_P(Language, ACompileErrorHasTheUsersLineAndNames) {
  EXPECT_THAT(error_of(device(), step_with("forwrd(w, self, 1);")),
              AllOf(HasSubstr("rules.cl:3: "), HasSubstr("Did you mean 'forward'?")));
  EXPECT_THAT(error_of(device(), step_with("forward(w, self, param(raech));")),
              AllOf(HasSubstr("rules.cl:3: "), HasSubstr("'reach'")));
  EXPECT_THAT(error_of(device(), step_with("self->a = 1 +;")), HasSubstr("rules.cl:3: "));
}

TEST_P(Language, ANewcomersSlipGetsAdvice) {
  const std::vector<std::pair<std::string, std::string>> slips{
      {"forward(1);", "It is called as forward(w, self, distance)."},
      {"self->a = reach;", "Write param(reach)."},
      {"a = 1;", "Write self->a."},
      {"self->a = self->heading;", "Write heading(agent)."},
      {"place(w, self, position(self) + vec(1, 0));", "Vectors have add"},
      {"self->a = field_at(w, scent, self);", "here(self)"},
      {"fd(1);", "docs/reference/rules.md"}};
  for (const auto& [statement, advice] : slips)
    EXPECT_THAT(error_of(device(), step_with(statement)),
                AllOf(HasSubstr("rules.cl:3: "), HasSubstr(advice)));
}

TEST_P(Language, TheDevicesOwnBuiltInsAndTheEnginesMemoryAreOutOfReach) {
  for (const char* statement : {"self->a = native_sin(1);", "self->a = fabs(1);", "self->a = w->fields[0];",
                                "forward(self, self, 1);"}) {
    EXPECT_THAT(error_of(device(), step_with(statement)), HasSubstr("rules.cl:3: ")) << statement;
  }
}

TEST_P(Language, AFaultNamesItsLineAndAgentAndLeavesTheDeviceUsable) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"turn(w, self, sqrt(-1))", "an angle"},
      {"forward(w, self, 1e9)", "a distance"},
      {"place(w, self, vec(0, log(0)))", "a position"},
      {"deposit(w, scent, self, sqrt(-1))", "a value"},
      {"deposit(w, still, self, 1)", "this field takes no deposits"},
      {"sniff(w, food, self, 0, 1)", "what was given as a field"},
      {"layer_at(w, scent - param(mistake), here(self))", "what was given as a layer"},
      {"random_int(w, 0)", "random_int needs"}};
  std::string body;
  for (std::size_t i = 0; i < mistakes.size(); ++i)
    body += fmt::format("if (param(mistake) == {}) {};\n", i, mistakes[i].first);
  const std::string rules = step_with(body + "if (param(mistake) == 99) self->a = log(0);");
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    EXPECT_THAT(error_of(device(), rules, {fmt::format("mistake={}", i)}),
                AllOf(HasSubstr(fmt::format("rules.cl:{}: {}", i + 3, mistakes[i].second)),
                      HasSubstr("bug 0 at cell")));
  }
  EXPECT_THAT(error_of(device(), rules, {"mistake=99"}), HasSubstr("state infinite"));
  EXPECT_EQ(error_of(device(), rules, {"mistake=50"}), "(nothing was thrown)");
}

TEST(RuleText, AStepRuleThatThePhasesLeaveOutIsRefused) {
  const ScratchFolder scratch;
  const Scene scene{scratch.model(std::string("phases = ['diffuse']") + bug_model, step_with(""))};
  EXPECT_THAT(error_from([&] { open_simulation(cpu_device(), scene); }),
              HasSubstr("rules.cl:2:23: bug_step would never run"));
}

TEST(RuleText, ARuleInAFalseBranchIsNotThere) {
  const std::string rules =
      "#if has(towns)\nvoid patch_setup(Patch self, World* w) {}\n#else\n"
      "void bug_step(Bug* self, World* w) {\nrandom_int(w, 0); }\n#endif";
  EXPECT_THAT(error_of(cpu_device(), rules), HasSubstr("rules.cl:5: random_int needs"));
}

TEST(RuleText, WhatNoDeviceCouldRunAlikeIsRefusedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {step_with("double d = 1;"), "rules.cl:3: rules cannot use double"},
      {step_with("#include <stdio.h>"), "rules.cl:3: rules cannot use #include"},
      {step_with("if (true) {"), "rules.cl:2: this '{' is never closed"},
      {step_with("self->a = 2 − 1;"), "rules.cl:3: outside comments"},
      {step_with("self->a = 1e99;"), "rules.cl:3: 1e99 is not a number that a float can hold"},
      {step_with("/* unfinished"), "rules.cl:3: this comment never ends"},
      {"\nfloat total = 0;", "rules.cl:2: only functions and types"},
      {"float f(float a);\nfloat g(float a) { return f(a); }\nfloat f(float a) { return g(a); }",
       "rules.cl:3: f calls itself"},
      {"void Bug_stpe(Bug* self, World* w) {}",
       "rules.cl:1: nothing calls Bug_stpe. Did you mean 'bug_step'?"},
      {"Colour bug_color(Bug* self, World* w) { return rgb(1, 0, 0); }", "Did you mean 'bug_colour'?"},
      {"\nvoid bug_feed(Bug* self, World* w) {}", "rules.cl:2: bug_feed would never run. List it"},
      {"void world_tick(World* w) {}", "rules.cl:1: world_tick would never run"},
      {"// To be written.", "rules.cl: the rules hold no functions"},
      {"void bug_step(Bug self) {}",
       "rules.cl:1: this rule must be declared as: void bug_step(Bug* self, World* w)"},
      {step_with("claim(w, here(self));"), "the model needs: void bug_settle(Bug* self, World* w, bool won)"},
      {step_with("set_field(w, scent, 1);"), "bug_step uses set_field, which is only for a patch's own rule"},
      {"#define MARK deposit(w, scent, self, 1)\nvoid mark(Bug* self, World* w) { MARK; }\n"
       "float measure_m(Bug* self, World* w) { mark(self, w); return 0; }",
       "rules.cl:2: measure_m uses deposit"}};
  for (const auto& [rules, message] : cases) EXPECT_THAT(error_of(cpu_device(), rules), HasSubstr(message));
}

}  // namespace
}  // namespace myxo::test
