#include <gmock/gmock.h>

#include "tests/sim/agents/language/model_text.hpp"
#include "tests/support/devices.hpp"

namespace myxo::test {
namespace {

MYXO_ON_EACH_DEVICE(AgentsInLanes);

// There are enough agents for lanes, and the last run of them is short. They read far beyond the edges.
constexpr const char* wanderers = R"(
  world 77 x 50, wrap
  field scent (evaporation = 0.1, diffusion = 0.5)
  param stumbler = -1 in -1..100000
  breed dot (count = 30001) {
    float smelt
    step {
      smelt += scent[patch(id * 71000 - 1000000000, 7 - id * 50)]
      turn(if scent[ahead(3, 30)] > smelt / 9 then 20 else random_between(-90, 90))
      if chance(0.3) { deposit(scent, smelt / 1000) }
      if forward(1.5) { deposit(scent, if id == stumbler then 1e9 else 0.01) }
    }
  })";

TEST_P(AgentsInLanes, GiveTheHashAndTheFaultOfThePlainEngine) {
  const ScratchFolder scratch;
  const auto file = scratch.write("wanderers.model", wanderers);
  const auto outcome_by = [&](Engine engine, const std::string& setting) {
    const auto world = open_simulation(device(), scene_of(file, {setting}), engine);
    const std::string error = error_from([&] { world->step(5); });
    return error == no_mistakes ? in_hex(world->hash()) : error;
  };
  for (const char* setting : {"world.edges=wrap", "world.edges=walls", "stumbler=29999"})
    EXPECT_EQ(outcome_by(Engine::for_cards, setting), outcome_by(Engine::plain, setting)) << setting;
  EXPECT_THAT(outcome_by(Engine::for_cards, "stumbler=29999"), testing::HasSubstr("wanderers.model:11"));
}

}  // namespace
}  // namespace myxo::test
