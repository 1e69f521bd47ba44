// Rule code can reach no memory but its own: a mistake is refused at its line, or checked as it runs.

#include "sim/agents/language/emit/launcher.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr const char* fragile_model = R"(
world.size = [6, 6]
fields.scent = {}
globals = { tally = 0, total = 0.0 }
breeds.bug = { count = 2, state = { a = 0.0, energy = 1 } }
params.mistake = { type = "int", value = -1 }
params.far = { type = "int", value = 2000000000 }
params.mixer = { type = "mat4", value = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }
)";

constexpr const char* helpers = R"(#define AT(array, i) array[i]
typedef float Row[3]; typedef struct { int n; Row rows[2]; } Table; void bump(float* value) { *value += 1; }
int prime(int i) { const int primes[] = {2, 3, 5}; return primes[i]; }
float sum(const Row row, int n) { float all; for (int i = 0; i < n; ++i) all += row[i]; return all; }
int half(int n) { if (n % 2 == 0) return n / 2; }
)";

// The statements start on line 7.
std::string fragile_step(const std::string& statements) {
  return fmt::format(
      "{}void bug_step(Bug* self, World* w) {{ int few[4], far = param(far); Table t; Bug b;\n{}\n}}",
      helpers, statements);
}

Source source_of(const std::string& rules) {
  const ScratchFolder scratch;
  SceneFile file(scratch.model(fragile_model, rules));
  Parameters parameters;
  const agents::Model model(file, parameters);
  return agents::whole_source(model);
}

const Cases mistakes{
    {"few[far] = 1", "an index is outside"},
    {"few[4] = 1", "an index is outside"},
    {"self->a = few[-1]", "an index is outside"},
    {"few[0.5] = 1", "an index is outside"},
    {"if (far * far * 5 < 4) few[far * far * 5] = 1; else few[far] = 1", "an index is outside"},
    {"AT(few, few[0] + far)++", "an index is outside"},
    {"t.rows[far][0] = 1", "an index is outside"},
    {"bump(&t.rows[0][3])", "an index is outside"},
    {"self->a = param(mixer).at[0][far]", "an index is outside"},
    {"prime(far)", "3: an index is outside"},
    {"sum(t.rows[1], 4)", "4: an index is outside"},
    {"half(3)", "5: the function ends without"},
    {"few[far % few[0]] = 1", "something is divided by an int that is 0"},
    {"far /= few[0]", "something is divided by an int that is 0"},
    {"self->energy -= 0.1", "a fraction is given"},
    {"b.energy = random(w)", "a fraction is given"},
    {"add_to_global(w, tally, 0.5)", "a fraction is given"},
    {"for_each_near(w, Bug, o, self, 9) give(w, o, energy, 0.5)", "a fraction is given"},
    {"kill(w, &b)", "this is no agent"},
    {"{ Bug c = {{4000000000u}}; uphill(w, scent, &c); }", "an agent was replaced"},
    {"{ Bug c = {{0, 4000000000u}}; for_each_near(w, Bug, o, &c, 1) far++; }", "an agent was replaced"},
    {"{ Bug c = {{4000000000u, 0, 0, (unsigned)id(self)}}; *self = c; return; }", "6: an agent was replaced"},
    {"for_each_near(w, Bug, o, self, 9) *self = *o", "6: an agent was replaced"}};

// The parameter chooses one of the mistakes. With none, the rule leaves a number made by all that is allowed.
std::string every_mistake() {
  std::string body;
  for (std::size_t i = 0; i < mistakes.size(); ++i)
    body += fmt::format("if (param(mistake) == {}) {{ {}; }}\n", i, mistakes[i].first);
  return fragile_step(body + R"(
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SIDE 2
#define GREATER LARGER
    enum { low = 6 / SIDE, high } level = high;
    Bug kept[SIDE];
    for_each_near(w, Bug, other, self, 9) kept[1] = *other;
    for (int i = 0, grid[SIDE][2] = {{1, 2}, {3, 4}}; i < 3; i++) t.rows[1][i] = grid[i / 2][i & 1];
    bump(&t.rows[1][floor(2.5)]);
    bump(&self->a);
    switch (level) {
      case low: far = 0; break;
      default: far = 1 << 33 + few[3];
    }
    do far *= 10; while (far < 100);
    self->energy += floor(2.5);
    add_to_global(w, total, 0.25);
#if !has(scent) || defined(NOTHING)
    self->a = -1;
#elif field_count * SIDE == 2 && (defined SIDE)
    self->a += sum(t.rows[1], 3) + far + GREATER(LARGER(1, prime(2)), 3) * 1000 + 10000 * (id(&kept[1]) + id(self));
#else
    self->a = -2;
#endif)");
}

MYXO_ON_EACH_DEVICE(Safety);

TEST_P(Safety, AMistakeThatOnlyRunningShowsNamesItsLineAndAgent) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), scene_of(scratch.model(fragile_model, every_mistake())));
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    const auto& [statement, message] = mistakes[i];
    world->parameters().set("mistake", static_cast<std::int64_t>(i));
    const std::string error = error_from([&] { world->step(1); });
    const std::string expected = message[1] == ':' ? message : fmt::format("{}: {}", i + 7, message);
    EXPECT_THAT(error, AllOf(HasSubstr("rules.cl:" + expected), HasSubstr("in bug_step for bug ")))
        << statement;
  }
  world->parameters().set("mistake", std::int64_t{-1});
  world->reset();
  world->step(1);
  EXPECT_THAT(scratch.agents(*world, "bug").front(),
              testing::ElementsAre(0, testing::_, testing::_, testing::_, 15208, 3));
  EXPECT_EQ(measure(*world, "total"), 0.5);
}

const Cases wrong_arrays{{"float vast[1025];", "a variable may hold up to 1,024 numbers"},
                         {"Table wide[200];", "a variable may hold up to 1,024 numbers"},
                         {"int none[0];", ""},
                         {"int some[far];", ""},
                         {"far[few] = 1;", ""},
                         {"world_width(w) = far;", ""},
                         {"world_height(w)++;", ""},
                         {"bump(&far);", ""},
                         {"float two[2]; sum(two, 3);", ""}};

TEST(SafeRules, AnArrayOfTheWrongSizeOrTypeDoesNotCompile) {
  for (const auto& [statement, message] : wrong_arrays)
    EXPECT_THAT(without_columns(error_from([&] { source_of(fragile_step(statement)); })),
                HasSubstr("rules.cl:7: " + message))
        << statement;
}

TEST(SafeRules, AreTheSameToNvrtc) {
  if (const std::string reason = why_no_nvrtc(); !reason.empty()) GTEST_SKIP() << reason;
  EXPECT_EQ(nvrtc_errors(source_of(every_mistake())), "");
}

TEST(SafeRules, WhateverCouldMakeAWildAddressIsRefusedAtItsLine) {
  const Cases cases{
      {"*(int*)(2000000000 + 4 * id(self)) = 1;", "7: rules cannot cast to a pointer"},
      {"typedef int* Address;", "7: only a function's parameter can be a pointer"},
      {"#define STAR *\n#define CAST(T) (T STAR)\nbump(CAST(float) 8);", "9: this argument must be"},
      {"#define STAR *\nfar = (int STAR)8;", "8: rules cannot cast to a pointer"},
      {"#define JOIN(a, b) a##b", "7: a macro cannot use # or ##"},
      {"Bug* lost;", "7: only a function's parameter"},
      {"struct { int* p; } holder;", "7: only a function's parameter"},
      {"union { int a; float b; } u;", "7: rules cannot use union"},
      {"self[far].a = 1;", "7: self is a pointer, which cannot be moved"},
      {"(self + far)->a = 1;", "7: self is a pointer"},
      {"self++;", "7: self is a pointer"},
      {"self = 0;", "7: self is a pointer"},
      {"b = *self++;", "7: * can only stand before"},
      {"*(few + far) = 1;", "7: * can only stand before"},
      {"*few = 1;", "7: * can only stand before"},
      {"(few + far)[0] = 1;", "7: '+' needs a number"},
      {"few<:far:> = 1;", "7: expected a value"},
      {"Bug many[2]; (many + far)->a = 1;", "7: '+' needs a number"},
      {"Bug many[2]; turn(w, many + far, 1);", "7: this argument must be"},
      {"bump(0);", "7: this argument must be"},
      {"(bump)(0);", "7: there is no variable 'bump'"},
      {"bump(&self->a + far);", "7: this argument must be"},
      {"bump(t.rows[0]);", "7: this argument must be"},
      {"sum(0, 1);", "7: this argument must be an array"},
      {"forward(0, self, 1);", "7: this argument must be"},
      {"{ enum { w }; forward(w, self, 1); }", "7: this argument must be"},
      {"occupant(w, Bug, here(self), 0);", "7: this argument must be"},
      {"far = &far;", "7: an address can only be given"},
      {"World mine;", "7: the world can only be passed on"},
      {"*w = *w;", "7: the world can only be passed on"},
      {"}\nvoid f(void* any) {", "8: a pointer can point only"},
      {"}\nvoid f(int** p) {", "8: a pointer can point only"},
      {"}\nvoid f(int open[]) {", "8: this array needs a length"},
      {"}\nint* f(int n) {", "8: only a function's parameter"},
      {"}\nvoid bump(int n);\nvoid f() {", "8: there is already a function named bump"},
      {"}\nint f(int n) { return;", "8: f must return a value"},
      {"}\n#define AGAIN f\nvoid f(int n) { AGAIN(n);", "9: f calls itself"},
      {"int i = i;", "7: i is used in its own first value"},
      {"switch (far) { case 0: int i; }", "7: a variable cannot be declared here"},
      {"goto end;", "7: rules cannot use goto"},
      {"asm(nop);", "7: rules cannot use asm"},
      {"far = \"text\"[far];", "7: rules cannot hold text in quotes"},
      {"long n;", "7: rules have no type 'long'"},
      {"far = 5000000000;", "7: 5000000000 is not a whole number of 32 bits"},
      {"far = 1\nfar = 2;", "7: expected ';' after '1'"},
      {"#define LOOP(f) f(f)\nLOOP(LOOP);", "8: the macros here come to too much code"},
      {"#if 1 +\n#endif", "7: this condition cannot be read"},
      {"#if 1", "7: this #if has no #endif"},
      {"far = " + std::string(5000, '!') + "1;", "7: this code is nested too deeply"}};
  for (const auto& [statement, message] : cases)
    EXPECT_THAT(without_columns(error_from([&] { source_of(fragile_step(statement)); })),
                HasSubstr("rules.cl:" + message))
        << statement;
}

}  // namespace
}  // namespace myxo::test
