// Life in three dimensions, with Golly's rules and files.

#include "sim/files/life_rule_3d.hpp"
#include "sim/files/rle3.hpp"
#include "studio/run.hpp"
#include "studio/saving/saved_scene.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::HasSubstr;

MYXO_ON_EACH_DEVICE(LifeIn3d);

const std::string glider_5766 =
    "3D version=1 size=12 pos=4,4,5\nx=3 y=3 z=2 rule=3D5..7/6\nbo$2bo$3o/bo$2bo$3o!\n";

TEST_P(LifeIn3d, BayssGlidersMoveOneCellInFourSteps) {
  const ScratchFolder scratch;
  for (const std::string& text :
       {glider_5766,
        std::string(
            "3D version=1 size=12 pos=5,4,4\nx=2 y=3 z=4 rule=3D4,5/5\nbo$bo/o$o$bo/o$o$bo/bo$bo!\n")}) {
    const auto world = open_simulation(device(), {scratch.write("glider.rle3", text)});
    const auto exported = [&] {
      world->export_to("cells", scratch.path("now.rle3"));
      return scratch.read("now.rle3");
    };
    EXPECT_EQ(exported(), text);
    const glm::ivec3 start = Rle3Pattern::read(scratch.path("now.rle3")).runs.front().first;
    world->step(4);
    EXPECT_EQ(measure(*world, "population"), 10);
    EXPECT_THAT(exported(), testing::EndsWith(text.substr(text.find('\n'))));
    const glm::ivec3 moved = Rle3Pattern::read(scratch.path("now.rle3")).runs.front().first - start;
    EXPECT_EQ(moved * moved, glm::ivec3(1, 1, 0));
    world->step(44);
    EXPECT_EQ(exported(), text);
  }
}

TEST_P(LifeIn3d, OneCellGivesBirthToItsWholeNeighbourhood) {
  const auto world = open_simulation(device(), scene_of("life-3d", {"world.size=7x7x7", "start=cell"}));
  for (const auto& [letter, count] : {std::pair{"", 26}, {"F", 6}, {"C", 8}, {"E", 12}, {"H", 12}}) {
    world->parameters().set_from_text("rule", fmt::format("3D/1{}", letter));
    world->reset();
    world->step(1);
    EXPECT_EQ(measure(*world, "population"), count) << letter;
  }
  EXPECT_EQ(world->probe({4, 2, 3}).front().value, 1);
  EXPECT_EQ(world->probe({4, 4, 3}).front().value, 0);
}

TEST(LifeRule3d, IsReadAsPeopleTypeItAndRefusedWithTheCause) {
  for (const auto& [typed, tidy] :
       {std::pair{" 3d7,5,6 / 6", "3D5..7/6"}, {"3D0..1/1,3v", "3D0,1/1,3F"}, {"3D/", "3D/"}})
    EXPECT_EQ(LifeRule3d::parse(typed).text(), tidy);
  for (const auto& [typed, cause] : {std::pair{"B3/S23", "is no rule"},
                                     {"3D4/0", "born with 0"},
                                     {"3D7/1F", "has 6 neighbours"},
                                     {"3D5..3/1", "'5..3' is no count"}}) {
    const char* text = typed;
    EXPECT_THAT(error_from([&] { LifeRule3d::parse(text); }), HasSubstr(cause));
  }
}

TEST(Rle3, IsReadAsPeopleSaveItAndRefusedWithTheCause) {
  const ScratchFolder scratch;
  const auto cells_of = [&](const std::string& text) {
    return Rle3Pattern::read(scratch.write("a.rle3", text)).placed_in({12, 12, 12}, {});
  };
  EXPECT_EQ(
      cells_of(
          "\xEF\xBB\xBF"
          "3D glider\r\n\r\n3d Version = 1 SIZE=12 pos=4, 4, 5\r\n# Bays\r\nX=3 Y=3 Z=2 RULE = 3D5..7/6\r\n"
          "BO$2BO$\r\n3O/ bo$2bo$3o!"),
      cells_of(glider_5766));
  for (const auto& [text, cause] : {std::pair{"x = 3, y = 3\nooo!", "no line begins with"},
                                    {"3D version=2\no!", "reads version 1"},
                                    {"3D size=5\n6o!", "a.rle3:2: a live cell lies outside"},
                                    {"3D size=5\n3o$", "cut short"},
                                    {"3D size=5\n3A!", "no cell"},
                                    {"3D size=99999\no!", "size must be from 1 to 4096"},
                                    {"3D size=40\no!", "does not fit in a world of 12x12x12"}}) {
    const char* file = text;
    EXPECT_THAT(error_from([&] { cells_of(file); }), HasSubstr(cause));
  }
}

TEST(Rle3, ASnapshotOfItKeepsItsCellsAndItsRuleWithoutTheFile) {
  const ScratchFolder scratch;
  myxo::Run run(cpu_device(), {scratch.write("glider.rle3", glider_5766)});
  const std::uint64_t start = run.simulation().hash();
  run.step(3);
  save_run(run, scratch.path("glider.myxo"));
  std::filesystem::remove(scratch.path("glider.rle3"));
  myxo::Run opened(cpu_device(), unpack({scratch.path("glider.myxo")}, scratch.path("opened")));
  run.step(5);
  opened.step(5);
  EXPECT_EQ(opened.simulation().hash(), run.simulation().hash());
  opened.reset();
  EXPECT_EQ(opened.simulation().hash(), start);
}

}  // namespace
}  // namespace myxo::test
