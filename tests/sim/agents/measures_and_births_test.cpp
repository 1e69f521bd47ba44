// Measures that have no value or read one another, and births at their limits. Compiling takes most of the
// time, so one model serves nearly all these tests.

#include <cmath>

#include "sim/interfaces/statistics.hpp"
#include "sim/state.hpp"
#include "studio/run.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MYXO_ON_EACH_DEVICE(MeasuresAndBirths);

Scene mortal_rules(const ScratchFolder& scratch, const Settings& settings) {
  return scene_of(scratch.model(R"(
world.size = [8, 8]
globals.seen = 0.0
breeds.a = { count = 4, limit = 100, state = { n = 0 } }
params.life = { value = 1000 }
params.litter = { value = 0, type = "int" }
params.reads = { value = 0, type = "int" }
params.index = { value = 0, type = "int" }
params.v = { value = 0.0 }
params.divisor = { value = 1.0 }
)",
                                R"(void a_step(A* self, World* w) {
  self->n += 1;
  hatch(w, self, param(litter));
  if (step_count(w) >= param(life)) die(w, self);
}
float measure_n(A* self, World* w) { return self->n; }
float measure_mean(World* w) { return measure(w, n) / (float)count_of(w, A); }
float measure_whole_mean(World* w) { int mean = to_int(measure(w, n)) / count_of(w, A); return mean; }
float measure_twice(World* w) { return 2 * measure(w, mean); }
float measure_rate(A* self, World* w) { int a[2] = {3, 3}; return 1.0 / (float)(a[self->n > 2 ? param(index) : 0] - self->n); }
float measure_mod(World* w) { return mod(param(v), param(divisor)); }
void world_step(World* w) { if (param(reads)) set_global(w, seen, measure(w, rate)); }
float measure_summed_mean(A* self, World* w) { return self->n / (float)population(w); }
float turn_from_east(float to) { return angle_between(0, to); }
float measure_turn(World* w) { return turn_from_east(270); }
)"),
                  settings);
}

TEST_P(MeasuresAndBirths, AMeasureWithNoValueIsNaNAndStopsNothing) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), mortal_rules(scratch, {"life=3"}));
  world->step(3);
  EXPECT_EQ(measure(*world, "twice"), 6);
  EXPECT_TRUE(std::isnan(measure(*world, "rate")));
  EXPECT_THAT(world->warnings(), IsEmpty());
  world->step(3);
  for (const char* name : {"mean", "whole_mean", "twice"})
    EXPECT_TRUE(std::isnan(measure(*world, name))) << name;
  EXPECT_EQ(measure(*world, "summed_mean"), 0);
  EXPECT_THAT(world->warnings(),
              ElementsAre(HasSubstr("rules.cl:13: measure_summed_mean looks like a mean")));
  EXPECT_EQ(world->damage(), Damage::none);
}

TEST_P(MeasuresAndBirths, ARuleThatReadsAMeasureWithNoValueFaultsAndItsStepIsFinished) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), mortal_rules(scratch, {"reads=1"}));
  EXPECT_THAT(error_from([&] { world->step(9); }),
              HasSubstr("rules.cl:12: the measure that is read here has no value"));
  world->step(1);
  EXPECT_EQ(measure(*world, "mean"), world->steps_done());
}

TEST_P(MeasuresAndBirths, AStepThatIsCutShortIsNeverRunAgainFromItsMiddle) {
  const ScratchFolder scratch;
  myxo::Run run(device(), mortal_rules(scratch, {"reads=1", "index=2"}));
  Simulation& world = run.simulation();
  EXPECT_THAT(error_from([&] { run.step(9); }), HasSubstr("rules.cl:10: an index is outside its array"));
  EXPECT_EQ(world.damage(), Damage::unfinished_step);
  EXPECT_THAT(error_from([&] { run.step(1); }), HasSubstr("needs a reset or a rewind"));

  run.seek_towards(2);
  run.step(2 - world.steps_done());
  EXPECT_EQ(world.damage(), Damage::none);
  EXPECT_EQ(measure(world, "mean"), 2);
}

TEST_P(MeasuresAndBirths, ThePhasesDeathsMakeRoomForItsBirths) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), mortal_rules(scratch, {"a.count=100", "life=0", "litter=1"}));
  world->step(3);
  EXPECT_EQ(measure(*world, "a.count"), 100);
  world->parameters().set("litter", std::int64_t{2});
  EXPECT_THAT(error_from([&] { world->step(1); }),
              HasSubstr("200 births in step 3 would take a from 0 agents past its limit of 100"));
}

TEST_P(MeasuresAndBirths, AWordThatIsNotGivenTheWorldWorksInAFunctionThatHasNone) {
  const ScratchFolder scratch;
  EXPECT_EQ(measure(*open_simulation(device(), mortal_rules(scratch, {})), "turn"), -90);
}

TEST_P(MeasuresAndBirths, ModStaysInsideItsRange) {
  const ScratchFolder scratch;
  const auto world = open_simulation(device(), mortal_rules(scratch, {}));
  const auto mod = [&](double x, double divisor) {
    world->parameters().set("v", x);
    world->parameters().set("divisor", divisor);
    return world->statistics()->measure("mod").value();
  };
  EXPECT_EQ(mod(-0.000001, 360), std::nextafter(360.0F, 0.0F));
  EXPECT_EQ(mod(0.000001, -360), std::nextafter(-360.0F, 0.0F));
  EXPECT_EQ(mod(-90, 360), 270);
  EXPECT_EQ(mod(720, 360), 0);
  EXPECT_TRUE(std::isnan(mod(1, 0)));
  for (const std::uint32_t word : random_words(200, 1)) {
    const auto divisor = static_cast<float>((word % 1000) + 1) / 70;
    const float x = std::ldexp(divisor * static_cast<float>(static_cast<int>(word >> 24) - 128),
                               static_cast<int>(word >> 10 & 31));
    EXPECT_THAT(mod(std::nextafter(x, 0.0F), divisor), testing::AllOf(testing::Ge(0), testing::Lt(divisor)))
        << x;
  }
}

TEST_P(MeasuresAndBirths, AHighIdInATableCostsNoMemoryAndKeepsItsPlaceInTheOrderOfBirths) {
  const ScratchFolder scratch;
  Scene scene = mortal_rules(scratch, {"litter=1"});
  scene.loads.push_back(
      {"a", scratch.write("a.csv", "id,x,y,n\n1999999999,1,1,30\n2,2,2,10\n1999999000,3,3,20\n")});
  const std::uint64_t before = device().allocated_memory();
  const auto world = open_simulation(device(), scene);
  world->step(1);
  std::vector<std::pair<double, double>> ids_and_states;
  for (const std::vector<double>& agent : scratch.agents(*world, "a"))
    ids_and_states.emplace_back(agent[0], agent[4]);
  EXPECT_EQ(ids_and_states, (decltype(ids_and_states){
                                {0, 11}, {1, 21}, {2, 11}, {3, 31}, {1999999000, 21}, {1999999999, 31}}));

  SavedState state;
  MemoryWriter writer(state);
  world->save(writer);
  world->parameters().set("life", 0.0);
  world->step(2);
  const std::uint64_t hash = world->hash();
  MemoryReader reader(state);
  world->restore(reader);
  world->step(2);
  EXPECT_EQ(world->hash(), hash);
  EXPECT_EQ(measure(*world, "a.count"), 6);
  EXPECT_LT(device().allocated_memory() - before, 20'000'000);
}

TEST_P(MeasuresAndBirths, EachMeasureOfAChainIsWorkedOutOnce) {
  std::string rules = "float measure_m0(World* w) { return 1; }\nfloat measure_m1(World* w) { return 1; }\n";
  for (int i = 2; i < 8; ++i)
    rules += fmt::format("float measure_m{}(World* w) {{ return measure(w, m{}) + measure(w, m{}); }}\n", i,
                         i - 1, i - 2);
  const ScratchFolder scratch;
  const auto world =
      open_simulation(device(), scene_of(scratch.model("world.size = [2, 2]\nlayers.l = {}", rules)));
  const auto launches_for = [&](const auto& work) {
    device().stopwatch().start();
    work();
    return device().stopwatch().stop().launches;
  };
  EXPECT_EQ(launches_for([&] { EXPECT_EQ(world->statistics()->measure("m7"), 21); }), 8);
  const auto for_planes = launches_for([&] {
    for (const char* name : {"l.total", "walls.total"}) world->statistics()->measure(name);
  });
  EXPECT_EQ(launches_for([&] { world->measures(); }), 8 + for_planes);
  EXPECT_EQ(launches_for([&] { world->measure_names(); }), 0);
}

}  // namespace
}  // namespace myxo::test
