// The tutorial and the porting guide, followed as a reader would. Each figure here is one that the text
// gives.

#include "base/text.hpp"
#include "tests/support/manual.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;

class Guide : public ManualTest {};

class Tutorial : public Guide {
 protected:
  // Writes the file as it stands at the end of a numbered section.
  void follow_to(int section) const {
    const std::string whole = page("guide/tutorial.md");
    const std::string text =
        whole.substr(0, whole.find("\n## ", whole.find(fmt::format("\n## {}.", section)) + 1));
    write("krill.model", join(blocks_in(text, "model"), "\n"));
  }

  std::unique_ptr<Simulation> open(int section) const {
    follow_to(section);
    return open_simulation(cpu_device(), {path("krill.model")});
  }
};

TEST_F(Tutorial, KrillLeaveAWakeAndAMisspellingIsExplained) {
  // A new model is noted as trusted, which must not reach the real data folder.
  ASSERT_EQ(run({"env", "XDG_DATA_HOME=" + path("data").string(), "myxo", "new", "krill.model"}).status, 0);
  EXPECT_THAT(read("krill.model"), HasSubstr("breed moth"));
  const auto sea = open(1);
  sea->step(10);
  EXPECT_EQ(measure(*sea, "krill.count"), 1920);
  EXPECT_GT(measure(*sea, "wake.total"), 1920);

  write("krill.model", replace_all(read("krill.model"), "forward", "forwrd"));
  const Outcome check = run({"myxo", "check", "krill.model", "--device", "cpu"});
  EXPECT_EQ(check.status, 2);
  EXPECT_THAT(check.errors, AllOf(HasSubstr("krill.model:14:12: "), HasSubstr("Did you mean 'forward'?")));
}

TEST_F(Tutorial, SchoolsFormAndBreakUpWithoutConformity) {
  const auto sea = open(2);
  sea->step(200);
  EXPECT_GT(measure(*sea, "harmony"), 0.9);
  sea->parameters().set("conformity", 0.0);
  sea->step(600);
  EXPECT_LT(measure(*sea, "harmony"), 0.1);
}

TEST_F(Tutorial, TheyBoomAndCrashAndStarveWithoutGrowth) {
  const auto sea = open(3);
  sea->step(70);
  EXPECT_GT(measure(*sea, "krill.count"), 3000);
  sea->step(430);
  EXPECT_THAT(measure(*sea, "krill.count"), AllOf(Gt(500), Lt(1000)));
  sea->parameters().set("growth", 0.0);
  sea->reset();
  sea->step(700);
  EXPECT_EQ(measure(*sea, "krill.count"), 0);
}

TEST_F(Tutorial, PaceEvolvesAndShowsAsOrangeButOnlyWithMutation) {
  const auto sea = open(4);
  const auto orange_pixels = [&] {
    const std::vector<std::uint8_t> frame = paint_frame(cpu_device(), *sea, {640, 400}, true);
    int count = 0;
    for (std::size_t i = 0; i < frame.size(); i += 4) count += frame[i] > frame[i + 2] + 40 ? 1 : 0;
    return count;
  };
  sea->step(1000);
  EXPECT_GT(measure(*sea, "mean_pace"), 0.75);
  EXPECT_GT(orange_pixels(), 100);

  sea->parameters().set("mutation", 0.0);
  sea->reset();
  sea->step(200);
  EXPECT_NEAR(measure(*sea, "mean_pace"), 0.6, 1e-5);
  EXPECT_EQ(orange_pixels(), 0);
}

TEST_F(Guide, NetLogosCoordinatesAndHeadingsConvertAsItSays) {
  const std::string text = blocks_in(page("guide/porting.md"), "model").at(1) + R"(
    world 33 x 33
    breed turtle (count = 1) {
      float east; float north; float bearing
      step {
        move_to(from_xy(-16, 10))
        heading = compass(30)
        forward(2)
        east = xcor(position)
        north = ycor(position)
        bearing = compass(heading)
      }
    })";
  const auto world = open_simulation(cpu_device(), {write("turtle.model", text)});
  world->step(1);
  // NetLogo's turtle would go the sine of its heading east, and the cosine north.
  const std::vector<double> expected{0, -15 + 16 + 0.5, 16 - 11.732 + 0.5, 60, -15, 11.732, 30};
  EXPECT_THAT(agents(*world, "turtle").at(0), testing::Pointwise(testing::DoubleNear(1e-3), expected));
}

}  // namespace
}  // namespace myxo::test
