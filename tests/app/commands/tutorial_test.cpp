// The tutorial and the porting guide, followed as a reader would. Each figure here is one that the text
// gives.

#include "base/text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;

std::vector<std::string> blocks_in(std::string_view page, const std::string& language) {
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (std::size_t at = page.find(fence); at != std::string_view::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.emplace_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

class Guide : public testing::Test, protected ScratchFolder {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(docs())) GTEST_SKIP() << "The sources are not on this machine.";
  }

  static Path docs() { return Path(MYXO_SOURCE_DIR) / "docs"; }
  static std::string page(const char* name) { return read_text(docs() / name, 100'000); }
};

class Tutorial : public Guide {
 protected:
  // Writes the two files as they stand at the end of a numbered section.
  void follow_to(int section) const {
    const std::string whole = page("guide/tutorial.md");
    const std::string text =
        whole.substr(0, whole.find("\n## ", whole.find(fmt::format("\n## {}.", section)) + 1));
    std::string toml;
    for (const std::string& block : blocks_in(text, "toml"))
      toml.insert(block.starts_with("phases") ? 0 : toml.size(), block);
    std::string rules;
    for (const std::string& block : blocks_in(text, "c")) {
      const std::size_t old = rules.find("void krill_step");
      if (old != std::string::npos && block.find("void krill_step") != std::string::npos)
        rules.erase(old, rules.find("\n}\n", old) + 3 - old);
      rules += block;
    }
    write("krill.toml", toml);
    write("krill.cl", rules);
  }

  std::unique_ptr<Simulation> open(int section) const {
    follow_to(section);
    return open_simulation(cpu_device(), {path("krill.toml")});
  }
};

TEST_F(Tutorial, KrillLeaveAWakeAndAMisspellingIsExplained) {
  // A new model is noted as trusted, which must not reach the real data folder.
  ASSERT_EQ(run({"env", "XDG_DATA_HOME=" + path("data").string(), "myxo", "new", "krill"}).status, 0);
  EXPECT_THAT(read("krill.toml"), HasSubstr("krill.cl"));
  const auto sea = open(1);
  sea->step(10);
  EXPECT_EQ(measure(*sea, "krill.count"), 1920);
  EXPECT_GT(measure(*sea, "wake.total"), 1920);

  write("krill.cl", replace_all(read("krill.cl"), "forward", "forwrd"));
  const Outcome check = run({"myxo", "check", "krill.toml", "--device", "cpu"});
  EXPECT_EQ(check.status, 2);
  EXPECT_THAT(check.errors, AllOf(HasSubstr("krill.cl:3: "), HasSubstr("Did you mean 'forward'?")));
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
  EXPECT_GT(measure(*sea, "pace"), 0.75);
  EXPECT_GT(orange_pixels(), 100);

  sea->parameters().set("mutation", 0.0);
  sea->reset();
  sea->step(200);
  EXPECT_NEAR(measure(*sea, "pace"), 0.6, 1e-5);
  EXPECT_EQ(orange_pixels(), 0);
}

TEST_F(Guide, NetLogosCoordinatesAndHeadingsConvertAsItSays) {
  const std::string rules = blocks_in(page("guide/porting.md"), "c").at(1) + R"(
    void turtle_step(Turtle* self, World* w) {
      place(w, self, from_xy(w, -16, 10));
      set_heading(w, self, compass(30));
      forward(w, self, 2);
      self->east = xcor(w, position(self));
      self->north = ycor(w, position(self));
      self->bearing = compass(heading(self));
    })";
  const std::string toml =
      "world.size = [33, 33]\nbreeds.turtle = { count = 1, state = { east = 0.0, north = 0.0, bearing = 0.0 "
      "} }";
  const auto world = open_simulation(cpu_device(), {model(toml, rules)});
  world->step(1);
  // NetLogo's turtle would go the sine of its heading east, and the cosine north.
  const std::vector<double> expected{0, -15 + 16 + 0.5, 16 - 11.732 + 0.5, 60, -15, 11.732, 30};
  EXPECT_THAT(agents(*world, "turtle").at(0), testing::Pointwise(testing::DoubleNear(1e-3), expected));
}

}  // namespace
}  // namespace myxo::test
