// Each device uses only some of the kernels that diffuse. Here they all run on every one.

#include "sim/fields/fault.h"
#include "tests/sim/fields/diffused.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {

std::uint64_t diffused(Device& device, const NoisyWorld& world, Diffuser diffuser, bool fuses) {
  const PlaneRegistry registry({{"heat"}, {"trail", true}});
  Planes planes(device, registry, world.size);
  Diffusion diffusion(device, planes, diffuser);
  const auto noise = [&](std::uint32_t seed, const auto& value_of) {
    std::vector<double> values;
    for (const std::uint32_t word : random_words(std::size_t{1} * world.size.width * world.size.height, seed))
      values.push_back(value_of(word));
    return values;
  };
  planes.set_edges(world.wraps_x, world.wraps_y);
  for (const int field : {0, 1})
    planes.write(registry.fields()[field],
                 noise(field, [](std::uint32_t word) { return (word >> 12) / 1024.0 - 200; }));
  if (world.has_walls)
    planes.write(registry.walls(), noise(2, [](std::uint32_t word) { return word % 4 == 0 ? 1 : 0; }));

  const std::array rates{Rates{0.97F, 0.1F, 0, 4, 0, 0, -1}, Rates{0.9F, 0.09F, 1, 8, 0.01F, 1, 0}};
  const Buffer fault = device.buffer(sizeof(FaultRecord));
  for (std::uint32_t step = 0; step < 3; ++step) {
    // They are added, as agents would add them, so that any left from an earlier step would show.
    std::vector<std::int32_t> parts = planes.deposits.read<std::int32_t>(planes.cells());
    const std::vector<std::uint32_t> words = random_words(parts.size(), 3 + step);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool is_inside = static_cast<int>(i % planes.grid().pitch) < world.size.width;
      if (is_inside && words[i] % 23 == 0) parts[i] += static_cast<std::int32_t>(words[i] >> 20) - 1000;
    }
    planes.deposits.write(parts);
    diffusion.step(rates, fault, step);
  }
  if (fuses) diffusion.step_fused(rates, fault, 3);
  for (int step = 0; !fuses && step < fused_steps; ++step) diffusion.step(rates, fault, 3 + step);

  EXPECT_EQ(fault.read_one<FaultRecord>().launch, 0);
  Tallier tallier(device);
  std::uint64_t hash = tallier.tally(planes.plane(*registry.find("trail", PlaneKind::deposits))).hash;
  for (const int field : {0, 1})
    hash = combine_hash(hash, tallier.tally(planes.plane(registry.fields()[field])).hash);
  return hash;
}

namespace {

MYXO_ON_EACH_DEVICE(Diffusers);

TEST_P(Diffusers, AllGiveTheSameBits) {
  for (const Size size :
       {Size{1, 1}, {3, 2}, {13, 35}, {16, 16}, {20, 17}, {72, 67}, {1025, 3}, {2052, 33}}) {
    for (int variant = 0; variant < 8; ++variant) {
      SCOPED_TRACE(fmt::format("{} variant {}", to_text(size), variant));
      const NoisyWorld world{size, (variant & 1) != 0, (variant & 2) != 0, (variant & 4) != 0};
      const std::uint64_t plain = diffused(device(), world, Diffuser::cells);
      EXPECT_EQ(diffused(device(), world, Diffuser::strips), plain);
      EXPECT_EQ(diffused(device(), world, Diffuser::runs), plain);
      if (size.width % 4 != 0 || size.height < 16 || world.has_walls || !can_fuse_steps(device().info()))
        continue;
      EXPECT_EQ(diffused(device(), world, Diffuser::strips, true), plain);
    }
  }
}

TEST_P(Diffusers, FusedStepsReportAnOverflow) {
  if (!can_fuse_steps(device().info())) GTEST_SKIP() << "This driver does not fuse steps.";
  const PlaneRegistry registry({PlaneRegistry::Field{"heat"}});
  Planes planes(device(), registry, {16, 16});
  Diffusion diffusion(device(), planes, Diffuser::strips);
  std::vector<double> values(256);
  values[100] = 3e38;
  planes.write(registry.fields()[0], values);
  const Buffer fault = device().buffer(sizeof(FaultRecord));
  diffusion.step_fused(std::array{Rates{1, 0.1F, 1, 8, 0, 0, -1}}, fault, 10);
  EXPECT_NE(fault.read_one<FaultRecord>().launch, 0);
  EXPECT_EQ(fault.read_one<FaultRecord>().step, 13);
}

// The world is large enough for a GPU to fuse steps, once its agents are gone and a button's deposit is taken
// in.
TEST_P(Diffusers, AWorldLeftAloneRunsAsItWouldStepByStep) {
  const ScratchFolder scratch;
  const Scene scene{
      scratch.model("world.size = [1028, 1030]\nfields.heat = { diffusion = 0.7, drop = 1 }\n"
                    "breeds.bug.count = 1000",
                    R"(
void bug_step(Bug* self, World* w) {
  deposit(w, heat, self, 1);
  if (step_count(w) == 5) die(w, self);
}
void button_warm(Patch self, World* w) { deposit_at(w, heat, self, random(w)); }
)")};
  const auto hash_by = [&](Engine engine) {
    const auto world = open_simulation(device(), scene, engine);
    world->step(21);
    world->press(0);
    world->step(14);
    return world->hash();
  };
  EXPECT_EQ(hash_by(Engine::for_cards), hash_by(Engine::plain));
}

TEST_P(Diffusers, APatchRuleFusedWithDiffusionRunsAndFailsAsItWouldStepByStep) {
  const ScratchFolder scratch;
  const std::string model = scratch.write("a.model", R"(
    world 1036 x 1027
    field a (diffusion = 0.7, evaporation = 0.01)
    field b (diffusion = 0.3, diffuse4)
    param int trap = 99
    patches {
      setup { a = random }
      step {
        b = (a + b) / 2 + here.y + step_count
        a += b * 0.001 * (random - 0.5)
        assert(step_count < trap or here.x < 500)
      }
    })");
  for (const char* setting : {"world.edges=wrap", "world.edges=walls", "trap=6"}) {
    const auto outcome_by = [&](Engine engine) {
      const auto world = open_simulation(device(), scene_of(model, {setting}), engine);
      device().stopwatch().start();
      const std::string error = error_from([&] { world->step(9); });
      const Profile profile = device().stopwatch().stop();
      EXPECT_EQ(profile.kernels.contains("rule_patch_step_fused"),
                engine == Engine::for_cards && can_fuse_steps(device().info()));
      return std::pair{world->hash(), error};
    };
    EXPECT_EQ(outcome_by(Engine::for_cards), outcome_by(Engine::plain)) << setting;
  }
}

}  // namespace
}  // namespace myxo::test
