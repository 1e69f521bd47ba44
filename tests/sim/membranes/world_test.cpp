// P systems as scenes: on the command line, and in the picture.

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/camera.hpp"
#include "render/painter.hpp"
#include "sim/interfaces/inspector.hpp"
#include "sim/state.hpp"
#include "studio/reopening.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

// After N steps there are 2^N cells, and one of them holds `all_left`.
constexpr std::string_view doubling = R"(@model<membrane_division>
N = 2;
half = N / 2;
def main() {
  @mu = [ []'cell ]'skin;
  @ms(cell) = left{0};
  @ms(skin) = h*(2 * half), out;
  [left{i}]'cell --> [left{i+1}] [right{i+1}] : 0 <= i < N - 1;
  [left{N-1}]'cell --> +[all_left] [];
  [right{i}]'cell --> [right{i+1}] [right{i+1}] : 0 <= i < N;
  [out]'skin --> gone{1,2} [];
})";

class MembraneCommands : public testing::Test, protected ScratchFolder {};

// Goes back one step, as a rewind does when it has no checkpoint.
void step_back(Simulation& world) {
  const std::uint64_t steps = world.steps_done();
  world.reset();
  world.step(steps - 1);
}

TEST_F(MembraneCommands, AReloadKeepsWhatWasSetUnlessTheFileChangesItToo) {
  const std::string file = write("d.pli", doubling);
  const auto old = open_simulation(cpu_device(), scene_of(file, {"N=3"}));
  const auto membranes_after = [&](std::string_view from, std::string_view to) {
    write("d.pli", replace_all(std::string(doubling), from, to));
    const auto world = reopen_simulation(cpu_device(), {file}, *old);
    world->step(10);
    return measure(*world, "membranes");
  };
  EXPECT_EQ(membranes_after("gone", "away"), 1 + 8);
  EXPECT_EQ(membranes_after("N = 2;", "N = 4;"), 1 + 16);
}

TEST_F(MembraneCommands, AReloadKeepsAComputedGlobalThatWasSetUnlessItsFormulaChanges) {
  const std::string file = write("d.pli", doubling);
  // The file's own value for `half` is 1 too.
  const auto old = open_simulation(cpu_device(), scene_of(file, {"N=3", "half=1"}));
  const auto half_after = [&](std::string_view from, std::string_view to) {
    write("d.pli", replace_all(std::string(doubling), from, to));
    return reopen_simulation(cpu_device(), {file}, *old)->parameters().get<double>("half");
  };
  EXPECT_EQ(half_after("gone", "away"), 1);
  EXPECT_EQ(half_after("N = 2;", "N = 4;"), 1);
  EXPECT_EQ(half_after("N / 2", "N * 2"), 6);
}

TEST_F(MembraneCommands, RunGoesToTheHaltAndTracesBesideItsJson) {
  write("d.pli", doubling);
  const Outcome outcome =
      run({"myxo", "run", "d.pli", "--set", "N=3", "--json", "--trace", "--csv", "d.csv"});
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  const auto result = nlohmann::json::parse(outcome.output);
  EXPECT_EQ(result["step"], 3);
  EXPECT_EQ(result["halted"], true);
  EXPECT_EQ(result["environment"].dump(), R"({"gone{1,2}":1})");
  EXPECT_EQ(result["skin"].dump(), R"({"h":3})");
  EXPECT_EQ(read("d.csv"),
            "step,membranes,depth,objects,rules_used,firings\n0,2,1,5,0,0\n1,3,1,5,2,2\n2,5,1,7,2,2\n3,9,1,"
            "10,2,4\n");
  EXPECT_THAT(outcome.errors, HasSubstr("Step 1\n"
                                        "  1 x rule 1: [left{0}]'cell --> [left{1}] [right{1}]\n"
                                        "  1 x rule 7: [out]'skin --> gone{1,2} []\n"
                                        "  environment: gone{1,2}\n"
                                        "  membrane 0: [h*3]'skin\n"
                                        "    membrane 1: [left{1}]'cell\n"
                                        "    membrane 2: [right{1}]'cell\n\n"));
  const Outcome refused = run({"myxo", "run", "life", "--trace"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.errors, HasSubstr("only a P system can be traced"));
}

TEST_F(MembraneCommands, ACountThatWouldOverflowLeavesTheLastWholeStepAndItsExactCount) {
  write("t.pli",
        "@model<membrane_division>\ndef main() { @mu = []'1; @ms(1) = a; [a --> a*3]'1;\n[a --> a*3]'1; }");
  const Outcome outcome = run({"myxo", "run", "t.pli", "--json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("warning: t.pli:3"));
  EXPECT_THAT(outcome.errors, HasSubstr("stopped after step 40"));
  const auto result = nlohmann::json::parse(outcome.output);
  EXPECT_EQ(result["halted"], false);
  EXPECT_EQ(result["skin"]["a"].get<std::uint64_t>(), 12'157'665'459'056'928'801U);
}

TEST_F(MembraneCommands, NewCopiesTheSystemBesideItsScene) {
  write("d.pli", doubling);
  for (const std::string from : {"membranes-pond", "d.pli"}) {
    const std::string name = "copy of " + Path(from).stem().string();
    ASSERT_EQ(run({"myxo", "new", name, "--from", from}).status, 0);
    EXPECT_THAT(read(name + ".toml"), HasSubstr(fmt::format("file = \"{}.pli\"", name)));
    EXPECT_THAT(read(name + ".pli"), HasSubstr("@mu"));
  }
  EXPECT_EQ(open_simulation(cpu_device(), {path("copy of membranes-pond.toml")})->hash(),
            open_simulation(cpu_device(), {"membranes-pond"})->hash());
}

TEST_F(MembraneCommands, AnEndlessRecursionIsRefusedEvenOnASmallStack) {
  write("f.pli", "@model<membrane_division> def main() { call main(); }");
  const Outcome outcome = run({"sh", "-c", "ulimit -s 2048 && exec myxo check f.pli"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.errors, HasSubstr("nested past the limit"));
}

TEST_F(MembraneCommands, ASceneSetsGlobalsAndItsMistakesAreNamed) {
  write("d.pli", doubling);
  const auto open = [&](const std::string& toml) {
    return open_simulation(cpu_device(), {model("[membranes]\n" + toml)});
  };
  const auto world = open("file = 'd.pli'\nmemory = 0.001\n[params]\nn = 30");
  EXPECT_EQ(world->parameters().get<double>("half"), 15);
  EXPECT_THAT(error_from([&] { world->step(30); }), HasSubstr("its limit is 1"));
  EXPECT_EQ(measure(*world, "membranes"), std::exp2(world->steps_done()) + 1);
  EXPECT_THAT(error_from([&] { open(""); }), HasSubstr("model.toml:1: [membranes] names no file"));
  EXPECT_THAT(error_from([&] { open("file = 'e.pli'"); }), HasSubstr("model.toml:2: there is no file"));
  EXPECT_THAT(error_from([&] { open("file = 'd.pli'\n[view]\nobject = 'all_lef'"); }),
              HasSubstr("Did you mean 'all_left'?"));
}

TEST(Carpet, KeepsEveryUseWithinItsBounds) {
  Carpet carpet(5000);
  for (std::uint64_t step = 1; step <= 1000; ++step) carpet.add(step, 4999, step);
  EXPECT_LE(carpet.rows(), Carpet::most_rows);
  ASSERT_EQ(carpet.columns(), 125);
  const Carpet::Entry& first = carpet.at(0, carpet.rows() - 1);
  EXPECT_EQ(first.uses, 36);
  EXPECT_EQ(first.busiest, 4999);
  EXPECT_EQ(carpet.most_uses(), (8 * 1000) - 28);
}

MYXO_ON_EACH_DEVICE(MembranePictures);

constexpr Size frame{200, 200};

// The frame as it is once a step has been shown in full.
std::vector<std::uint8_t> settled_frame(Device& device, Simulation& world) {
  Buffer pixels = device.buffer(std::size_t{4} * frame.width * frame.height);
  Painter(device).paint(world, Camera::from(world.parameters()).view(world.size(), frame), 10, false, pixels);
  return pixels.read<std::uint8_t>(pixels.size());
}

// The place in the world of the pixel that is reddest, and how much red it has.
std::pair<glm::dvec2, int> reddest(Device& device, Simulation& world) {
  const std::vector<std::uint8_t> pixels = settled_frame(device, world);
  glm::dvec2 sum(0);
  double count = 0;
  int most = 0;
  for (int index = 0; index < frame.width * frame.height; ++index) {
    const int red = pixels[4 * index] - pixels[(4 * index) + 1];
    if (red > most) most = red, sum = {0, 0}, count = 0;
    if (red == most) sum += glm::dvec2(glm::ivec2(index % frame.width, index / frame.width)) + 0.5, ++count;
  }
  return {Camera::from(world.parameters()).view(world.size(), frame).to_world(sum / count), most};
}

TEST_P(MembranePictures, OneMembraneIsFoundByItsColourAndChosenAmongFewOrMany) {
  const ScratchFolder scratch;
  for (const int divisions : {4, device().info().is_cpu ? 17 : 22}) {
    const auto world = open_simulation(
        device(), scene_of(scratch.write("d.pli", doubling),
                           {fmt::format("N={}", divisions), "view.style=plain", "view.plus=#ff0000",
                            "view.neutral=#000000", "view.ground=#000000"}));
    world->step(divisions);
    Camera camera;
    for (; camera.zoom * camera.zoom * 64 < std::exp2(divisions); camera.zoom *= 2) {
      camera.store(world->parameters());
      camera.aim = reddest(device(), *world).first / static_cast<double>(world->size().width);
    }
    camera.store(world->parameters());
    const auto [place, red] = reddest(device(), *world);
    EXPECT_EQ(red, 255) << divisions;
    world->inspector()->choose(place);
    EXPECT_EQ(world->inspector()->chosen().value().objects.at(0).object, "all_left");
    step_back(*world);
    EXPECT_EQ(world->inspector()->chosen().value().objects.at(0).object,
              fmt::format("left{{{}}}", divisions - 1));
    world->step(1);
    EXPECT_EQ(world->inspector()->chosen().value().objects.at(0).object, "all_left");
    world->inspector()->choose(glm::dvec2(0));
    EXPECT_FALSE(world->inspector()->chosen());
  }
}

TEST_P(MembranePictures, AStepIsShownOverSeveralFramesAndGoingBackShowsWhatWasThere) {
  const auto world = open_simulation(device(), scene_of("membranes", {"view.style=plain"}));
  while (measure(*world, "membranes") < 20) {
    world->step(1);
    settled_frame(device(), *world);
  }
  const auto before = settled_frame(device(), *world);
  const std::uint64_t hash = world->hash();
  SavedState state;
  MemoryWriter writer(state);
  world->save(writer);
  const auto distance = [&](const std::vector<std::uint8_t>& pixels) {
    return std::inner_product(pixels.begin(), pixels.end(), before.begin(), 0, std::plus(),
                              [](int one, int other) { return std::abs(one - other); });
  };

  world->step(1);
  const int at_first = distance(paint_frame(device(), *world, frame));
  EXPECT_TRUE(world->is_animating());
  EXPECT_GT(distance(settled_frame(device(), *world)), 10 * std::max(at_first, 1000));
  EXPECT_FALSE(world->is_animating());
  step_back(*world);
  EXPECT_EQ(world->hash(), hash);
  EXPECT_EQ(distance(settled_frame(device(), *world)), 0);

  world->step(5);
  MemoryReader reader(state);
  world->restore(reader);
  EXPECT_EQ(world->hash(), hash);
}

}  // namespace
}  // namespace myxo::test
