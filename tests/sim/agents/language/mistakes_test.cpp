// What the compiler says of wrong and of doubtful code. None of this needs a device.

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "sim/agents/model/model.hpp"
#include "tests/sim/agents/language/model_text.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// The statement stands on line 2.
std::string model_with(const std::string& statement) {
  return "breed ant (count = 1) { float energy; int age; step {\n" + statement +
         "\n} }\nfield food (drop = 1)\nlayer stones\nparam speed = 1\nglobal int total\n";
}

TEST(Mistakes, EachSlipIsFoundAtItsColumnWithAdvice) {
  struct Slip {
    std::string statement;
    int column;
    std::string advice;
  };
  const ModelText model;
  for (const auto& [statement, column, advice] :
       std::vector<Slip>{{"forwrd(1)", 1, "Did you mean 'forward'?"},
                         {"fd(1)", 1, "Write forward(distance)."},
                         {"forward 1", 9, "Arguments go in brackets"},
                         {"turn(1, 2)", 1, "It is called as turn(angle)."},
                         {"energy = enrgy", 10, "Did you mean 'energy'?"},
                         {"if food { die }", 4, "Compare it with something"},
                         {"let food = 1", 5, "this would hide the field food"},
                         {"speed += 1", 1, "rules cannot change the param speed"},
                         {"stones += 0.5", 11, "round, floor, ceil or int"},
                         {"hatch(0.9)", 7, "round, floor, ceil or int"},
                         {"age = 1 / 2", 7, "round, floor, ceil or int"},
                         {"let sum = 0; sum += energy", 21, "`float sum` in place of `let`"},
                         {"if age = 1 { die }", 8, "To compare, write ==."},
                         {"age == 4", 1, "To assign, write =."},
                         {"if chance(50) { die }", 11, "divide by 100"},
                         {"if age > 1 && age < 3 { die }", 12, "Write and."},
                         {"food += 1", 6, "deposit(FIELD, AMOUNT)"},
                         {"total = 1", 1, "any rule can use += and -="},
                         {"claim(here)", 1, "it needs a settle rule"},
                         {"for a in ant on here { a.energy = 0 }", 33, "It can use += or -="},
                         {"for a in ant on here { a.forward(1) }", 26, "each changes only itself"},
                         {"energy = median(a.energy for a in ant within 2)", 10, "only for a whole breed"},
                         {"energy = [1, 2][2]", 17, "run from 0 to 1"},
                         {"energy = ant", 10, "ant is a set"},
                         {"let near = ant within 3", 16, "a set is not a value"},
                         {"; a comment", 1, "A comment begins with //."},
                         {"turn(random-float * 3)", 6, "cannot have a hyphen"},
                         {"hatch(1) { age = 0 }", 10, "born { }"},
                         {"colour = #ff0000", 1, "colour rule"},
                         {"ask ant { die }", 1, "there is no `ask`"}}) {
    EXPECT_THAT(model.mistakes_in(model_with(statement)),
                AllOf(HasSubstr(fmt::format("a.model:2:{}: ", column)), HasSubstr(advice)))
        << statement;
  }
}

TEST(Mistakes, AWrongDeclarationIsFoundAtItsPlace) {
  const ModelText model;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"breed wolf (cuont = 1)", "1:13: a breed has no setting 'cuont'. Did you mean 'count'?"},
           {"breed wolf (count = 1)\nwolves { step { die } }", "2:1: there is no breed 'wolves'"},
           {"breed wolf (count = 1) { go { die } }", "1:26: a declaration cannot begin with 'go'"},
           {"field a\nmesure x = 1",
            "2:1: a declaration cannot begin with 'mesure' here. Did you mean 'measure'?"},
           {"field a (diffusion = 2)", "1:10: "},
           {"field a\nfield a", "2:7: 'a' is already declared"},
           {"field a\nfunction f = f\nmeasure m = f", "2:14: f calls itself"},
           {"field a\npatches { colour { a = 1; return #ffffff } }", "2:20: a colour rule cannot change"},
           {"field a\nuse \"nowhere.model\"", "2:5: "},
           {"param p = 1 in 0..9 %\nbreed b (count = p)", "2:18: a setting cannot follow a parameter"},
           {"breed b (count = 1) { float w; float x }", "1:38: every agent already has 'x'"},
           {"field a\nglobal float t\nfunction raise { t += 1 }\nstep { raise\nt = mean(patches.a > t) }",
            "5:5: this is worked out before"},
           {"field a\nstep {", "2:6: this '{' is never closed"}})
    EXPECT_THAT(model.mistakes_in(text), HasSubstr("a.model:" + message)) << text;
}

TEST(Mistakes, SeveralAreReportedAtOnceAndNoneTwice) {
  const ModelText model;
  const std::string report =
      model.mistakes_in(model_with("let a = nothing_here\nforward(a)\nturn(1 + true)\nage = 0.5"));
  EXPECT_THAT(report, AllOf(HasSubstr("a.model:2:9: "), HasSubstr("a.model:4:8: "),
                            testing::Not(HasSubstr("a.model:3:"))));
  EXPECT_THAT(model.mistakes_in(model_with("turn(1 +)\nforward(1))")),
              AllOf(HasSubstr("a.model:2:9: "), HasSubstr("a.model:3:11: ")));
  std::string many;
  for (int i = 0; i < 100; ++i) many += "forwrd(1)\n";
  EXPECT_EQ(std::ranges::count(model.mistakes_in(model_with(many)), '^'), 20);
}

TEST(Mistakes, CodeBeyondTheLimitsIsRefusedWithItsPlace) {
  const ModelText model;
  const auto repeated = [](std::string_view part, int count) {
    return join(std::vector<std::string>(count, std::string(part)), "");
  };
  std::string doubling = "field a\nfunction f0 = random\n";
  for (int i = 1; i < 40; ++i) doubling += fmt::format("function f{} = f{} + f{}\n", i, i - 1, i - 1);
  std::string chain = "field a\nmeasure m = f0\nfunction f5000 = 1\n";
  for (int i = 0; i < 5000; ++i) chain += fmt::format("function f{} = f{}\n", i, i + 1);
  for (const std::string& text :
       {model_with("age = " + repeated("(", 50000) + "1" + repeated(")", 50000)),
        model_with("age = " + repeated("-", 90000) + "1"), model_with("age = 1" + repeated("+1", 90000)),
        model_with(repeated("if true {", 9000) + repeated("}", 9000)), model_with("float many[1000][1000]"),
        doubling, chain})
    EXPECT_THAT(model.mistakes_in(text), testing::ContainsRegex("a.model:[0-9]+:[0-9]+: "))
        << text.substr(0, 80);
}

TEST(Mistakes, ReadingWhatTheRuleHasOnlyAskedToChangeGetsAWarning) {
  const ModelText model;
  const auto warnings_for = [&](const std::string& text) {
    SceneFile file(model.write("a.model", text));
    Parameters parameters;
    return join(agents::Model(file, parameters).warnings, "\n");
  };
  EXPECT_THAT(warnings_for(model_with("stones -= 1; if stones == 0 { die }")),
              HasSubstr("2:17: the rule's own change"));
  EXPECT_THAT(warnings_for(model_with("stones = stones + 1")), HasSubstr("use += or -="));
  EXPECT_THAT(
      warnings_for("layer bool tree\nsetup { repeat 9 { one_of(p in patches if not p.tree).tree = true } }"),
      HasSubstr("still the old value"));
  EXPECT_EQ(
      warnings_for(model_with(
          "if age > 0 { stones -= 1; return } else if stones > 0 { stones += 1; forward(1) }\nage = stones")),
      "");
  EXPECT_EQ(warnings_for("field a\nglobal float t\nstep { t = mean(patches.a > t) }"), "");
  for (const SceneSummary& scene : built_in_scenes()) {
    if (scene.kind != "Agents") continue;
    SceneFile file(scene.name);
    Parameters parameters;
    EXPECT_THAT(agents::Model(file, parameters).warnings, testing::IsEmpty()) << scene.name;
  }
}

TEST(Mistakes, SlipsInCAreStillAcceptedButGetWarnings) {
  const ScratchFolder scratch;
  const auto warnings_for = [&](const std::string& statement, const std::string& more = "") {
    SceneFile file(
        scratch.model("fields.food.drop = 1\nlayers.stones = {}\nparams.speed.value = 1\n"
                      "breeds.ant = {count = 1, state = {a = 0.0, i = 0}}",
                      "void ant_step(Ant* self, World* w) {\n" + statement + "\n}\n" + more));
    Parameters parameters;
    return join(agents::Model(file, parameters).warnings, "\n");
  };
  for (const auto& [statement, warning] : std::vector<std::pair<std::string, std::string>>{
           {"if (food > 0) die(w, self);", "number of a field"},
           {"int food = 0; deposit(w, food, self, 1);", "hides the field"},
           {"param(speed) += 1;", "lasts only until"},
           {"add_to_layer(w, stones, here(self), 0.5);", "drops any fraction"},
           {"hatch(w, self, 0.9);", "drops any fraction"},
           {"if (self->i = 1) die(w, self);", "To compare, write ==."},
           {"self->a = 3 ^ 2;", "For a power, use pow."},
           {"if (0 < self->a < 2) die(w, self);", "a < x && x < b"},
           {"self->a = 1 / 2;", "drops the fraction"},
           {"if (chance(w, 50)) die(w, self);", "divide by 100"},
           {"self->i == 4;", "To assign, write =."},
           {"if (self->i > 0); die(w, self);", "ends the if"}})
    EXPECT_THAT(warnings_for(statement), AllOf(HasSubstr("rules.cl:2:"), HasSubstr(warning))) << statement;
  for (const char* misnamed : {"void ants_move(Ant* self, World* w) {}", "void go(World* w) {}",
                               "float mesure_x(World* w) { return 1; }"})
    EXPECT_THAT(warnings_for("", misnamed), HasSubstr("so it never runs")) << misnamed;
  EXPECT_EQ(warnings_for("self->a = field_at(w, food + self->i % 1, here(self)) + self->i / 2.0;"), "");
}

}  // namespace
}  // namespace myxo::test
