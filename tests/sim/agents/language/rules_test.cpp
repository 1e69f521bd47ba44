// When the rules of a .model file run, and when what they change takes effect.

#include <gmock/gmock.h>

#include "tests/sim/agents/language/model_text.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(ModelRules);

TEST_P(ModelRules, TwoBreedsWithOneToAPatchNeverShareOneOrEnterAWall) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    world 16 x 12
    patches {
      wall = here.x == 5
      step { if chance(0.02) { sprout(crab, 3) } }
    }
    breed crab (density = 0.3, one_per_patch) {
      step {
        if chance(0.1) { die }
        if chance(0.1) { hatch_on(one_of(neighbours)) } else { move_to(random_patch) }
      }
    }
    breed snail (density = 0.3, one_per_patch) { step { turn(random * 90); forward(1) } })");
  const auto first = model.agents(*world, "snail");
  for (int round = 0; round < 20; ++round) {
    if (round == 10) world->draw({"crab", {0, 0}, {15, 11}, 5});
    std::set<std::pair<int, int>> taken;
    for (const char* breed : {"crab", "snail"}) {
      for (const std::vector<double>& agent : model.agents(*world, breed)) {
        ASSERT_TRUE(taken.emplace(agent[1], agent[2]).second) << round;
        ASSERT_NE(static_cast<int>(agent[1]), 5) << round;
      }
    }
    world->step(3);
  }
  EXPECT_GT(measure(*world, "crab.count"), 10);
  EXPECT_NE(model.agents(*world, "snail").at(0).at(1), first.at(0).at(1));
}

TEST_P(ModelRules, SetUpRunsInPassesAndCanReadALoadedField) {
  const ModelText model;
  const Scene scene = scene_of(model.write("a.model", R"(
    world 6 x 1, walls
    field map
    layer steps
    layer doubled
    patches {
      setup { map = map * 2; doubled = round(map); steps = if here.x == 0 then 0 else 99 }
      setup flood until stable { steps = min(steps, min(neighbours.steps) + 1) }
      setup grow repeat 3 { doubled += 100 }
    }
    breed ant (count = 1) { int seen; setup { move_to(patch(5, 0)); seen = steps } })"),
                               {}, {model.load("map", {{6, 1}, {1, 2, 3, 4, 5, 6}})});
  const auto world = open_simulation(device(), scene);
  EXPECT_THAT(model.plane(*world, "map"), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(model.plane(*world, "doubled"), ElementsAre(302, 304, 306, 308, 310, 312));
  EXPECT_THAT(model.plane(*world, "steps"), ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_EQ(model.agents(*world, "ant").at(0).at(4), 5);
}

TEST_P(ModelRules, ChangesToOthersArriveWhenThePhaseEndsAndTheDeadBecomeNobody) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    world 3 x 1
    field mark
    layer pile
    global int total
    global int seen_early
    breed ant (count = 4) {
      ant boss
      float pay
      setup { move_to(patch(1, 0)) }
      setup link { boss = max_one_of(a.id for a in ant) }
      step {
        if step_count == 1 and id == 3 { die }
        if step_count == 2 { hatch(1) }
        if step_count > 0 { return }
        boss.pay += 0.25
        mark = id - 9
        pile += id
        total += 1
        seen_early += total + pile
      }
    })");
  world->step(1);
  EXPECT_THAT(model.plane(*world, "mark"), ElementsAre(0, -6, 0));
  EXPECT_THAT(model.plane(*world, "pile"), ElementsAre(0, 6, 0));
  EXPECT_EQ(measure(*world, "total"), 4);
  EXPECT_EQ(measure(*world, "seen_early"), 0);
  EXPECT_EQ(model.agents(*world, "ant").at(0).at(4), 3);
  EXPECT_EQ(model.agents(*world, "ant").at(3).at(5), 1);
  // A newborn takes the id of the boss, and must not be taken for it.
  world->step(2);
  ASSERT_EQ(measure(*world, "ant.count"), 6);
  for (const std::vector<double>& ant : model.agents(*world, "ant")) EXPECT_EQ(ant.at(4), -1);
}

TEST_P(ModelRules, EachAgentDrawsForItselfWhenItGoesThroughAWholeBreed) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    breed person (count = 1000) {
      bool sick = id < 100
      step { sick = any(p in person if p.sick and chance(0.005)) and nearest(person) != self }
    }
    measure ill = count(person.sick))");
  world->step(1);
  EXPECT_NEAR(measure(*world, "ill"), 1000 * (1 - std::pow(0.995, 100)), 60);
}

TEST_P(ModelRules, MovesBackAndForthDoNotDrift) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    world 10 x 10
    breed ant (count = 1) {
      setup { move_to(vector(5, 5)) }
      step { repeat 10000 { move(vector(0.001, -0.3)); position -= vector(0.001, -0.3) } }
    })");
  world->step(1);
  EXPECT_THAT(model.agents(*world, "ant").at(0), ElementsAre(0, 5, 5, testing::_));
}

TEST_P(ModelRules, PrintGivesTheLowestIdsInOrder) {
  const ModelText model;
  const auto world = model.open(device(), R"(
    breed ant (count = 5000) {
      choice mood in {calm, cross} = cross
      step { if id >= 7 { print("I am", mood, vector(id, 0.5), id > 7, self) } }
    })");
  world->step(1);
  const std::vector<std::string> lines = world->take_printed();
  ASSERT_EQ(lines.size(), 21);
  EXPECT_THAT(lines[0], testing::EndsWith("ant 7: I am cross (7, 0.5) false ant 7"));
  EXPECT_THAT(lines[19], testing::EndsWith("ant 26: I am cross (26, 0.5) true ant 26"));
  EXPECT_THAT(lines[20], HasSubstr("others printed too"));
  world->step(100);
  EXPECT_THAT(world->take_printed().back(), HasSubstr("no more until a reset"));
}

TEST_P(ModelRules, AFaultNamesItsLineAndItsAgent) {
  const ModelText model;
  const auto world = model.open(device(), R"(param int slip = 0
    breed ant (count = 3) { float a[2]; ant friend; step { if id == 0 { return }
      if slip == 0 { assert(id < 0, "ids are negative") }
      if slip == 1 { a[id + 1] = 0 }
      if slip == 2 { a[0] = friend.a[0] }
      if slip == 3 { a[0] = mean(i for i in 1..0) }
      if slip == 4 { a[0] = 1 mod (id - id) }
      if slip == 5 { a[0] = round(1e20 * id) }
    } })");
  const std::array causes{"ids are negative", "index", "nobody", "no value", "divi", "int"};
  for (std::size_t slip = 0; slip < causes.size(); ++slip) {
    world->parameters().set("slip", static_cast<std::int64_t>(slip));
    world->reset();
    EXPECT_THAT(error_from([&] { world->step(1); }), AllOf(HasSubstr(fmt::format("a.model:{}:", slip + 3)),
                                                           HasSubstr(causes.at(slip)), HasSubstr("ant 1 ")));
  }
}

TEST(ModelFiles, AModelAddsToOneThatItUsesAndReplacesItsFunctions) {
  const ModelText model;
  model.write("Base.model", R"(
    world 4 x 4
    global int log
    optional param int bonus
    function digit = 1
    step first { log = 10 * log + digit }
    step second { log = 10 * log + (if has(bonus) then bonus else 2) }
    breed ant[2] (count = 5)
    measure odd = count(ant[1]))");
  const auto base = model.open(cpu_device(), "use \"Base.model\"");
  base->step(1);
  EXPECT_EQ(measure(*base, "log"), 12);
  EXPECT_EQ(measure(*base, "odd"), 2);
  const auto variant = model.open(cpu_device(), R"(
    step third { log = 10 * log + 3 }
    use "Base.model"
    function digit = 7
    param int bonus = 8
    breed ant (count = 9))");
  variant->step(1);
  EXPECT_EQ(measure(*variant, "log"), 783);
  EXPECT_EQ(measure(*variant, "odd"), 4);

  model.write("Base.model", "use \"a.model\"");
  EXPECT_THAT(model.mistakes_in("use \"Base.model\""), HasSubstr("uses itself"));
}

TEST(ModelFiles, AParametersEffectFollowsFromTheRulesThatReadIt) {
  const ModelText model;
  const auto world = model.open(cpu_device(), R"(
    world 2 x 2
    param first = 1; param pace = 1; param tint = #ff0000
    breed ant (count = 1) { float a = first + pace; step { forward(pace) }; colour = tint })");
  EXPECT_EQ(world->parameters().at("first").effect, Effect::restart);
  EXPECT_EQ(world->parameters().at("pace").effect, Effect::live);
  EXPECT_EQ(world->parameters().at("tint").effect, Effect::view);
}

}  // namespace
}  // namespace myxo::test
