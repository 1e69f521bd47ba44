#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

TEST_F(Window, TheMeanOfRepeatsIsPlottedInTheMiddleOfItsSpread) {
  // Four coins come up heads twice on average, with a standard deviation of 1.
  const Path coins = write("coins.pli", R"(@model<probabilistic>
/* @measure heads = side{1} #00ff00 */
def main() {
  @mu = []'1;
  @ms(1) = side{0}*2, side{1}*2;
  [side{i} --> side{j}]'1 :: 0.5 : 0 <= i <= 1, 0 <= j <= 1;
})");
  const DrivenWindow window(screen(), {coins, "--paused", "--set", "membranes.repeats=500"}, {1200, 700});
  const auto after = [&](const std::string& keys) {
    window.press(keys);
    window.point_away();
    return window.capture_when_idle();
  };
  const Screenshot bare = after("Escape");
  const Box card = after("p").changes_from(bare, window.world());
  ASSERT_FALSE(card.empty());
  const Screenshot plotted = after("period period period period");

  const Box column{{card.middle().x, card.low.y + 60}, {card.middle().x + 1, card.high.y}};
  const Box line = plotted.extent_of({0, 255, 0}, column);
  ASSERT_FALSE(line.empty());
  const auto tinted_rows = [&](int direction) {
    int rows = 0;
    for (glm::ivec2 pixel = line.middle(); plotted.at(pixel).y > plotted.at(pixel).z + 15;
         pixel.y += direction)
      ++rows;
    return rows;
  };
  EXPECT_GT(tinted_rows(-1), 10);
  EXPECT_NEAR(tinted_rows(-1), tinted_rows(1), 3);
}

TEST_F(Window, PlotsAreReadAndExportedAndAnAgentIsFollowedUntilItDies) {
  write("walker.csv", "x,y\n20,30\n");
  write("walker.cl", R"(
void walker_step(Walker* self, World* w) {
  forward(w, self, 2);
  if (++self->age == 5) die(w, self);
})");
  const Path scene = write("walker.toml", R"(
rules = "walker.cl"
world.size = [60, 60]
breeds.walker = { count = 1, colour = "#ffffff", state = { age = 0 } }
load.walker = "walker.csv"
view.style = "plain"
)");
  const DrivenWindow window(screen(), {scene, "--paused"});
  const auto after = [&](const std::string& keys) {
    window.press(keys);
    window.point_away();
    return window.capture_when_idle();
  };
  const auto exported = [&] {
    after("shift+p Escape");
    const Path file = window.files().at(0);
    const std::string table = read_text(file, 1000);
    std::filesystem::remove(file);
    return table;
  };
  const glm::ivec2 middle = window.world().middle();
  const Box round_middle{middle - 120, middle + 120};
  const auto ring_in = [&](const Screenshot& picture) {
    return picture.extent_of({125, 230, 207}, round_middle);
  };
  const Screenshot bare = after("Escape");
  const Box card = after("p").changes_from(bare, window.world());
  ASSERT_FALSE(card.empty());

  const glm::ivec2 walker = middle - glm::ivec2(window.world().size().x / 6, 0);
  window.click(walker + 5);
  window.point_away();
  EXPECT_LE(glm::distance(glm::vec2(ring_in(window.capture_when_idle()).middle()), glm::vec2(walker)), 3);
  Screenshot plotted;
  for (const char* key : {"g", "period", "period", "period", "period"}) {
    plotted = after(key);
    EXPECT_LE(glm::distance(glm::vec2(ring_in(plotted).middle()), glm::vec2(middle)), 3) << key;
  }
  plotted = after("period");
  EXPECT_TRUE(ring_in(plotted).empty());

  window.point_at(card.middle());
  const Box heading{card.low, {card.middle().x, card.low.y + 36}};
  EXPECT_FALSE(window.capture_when_idle().changes_from(plotted, heading).empty());
  EXPECT_EQ(exported(), "step,walker.count,walls.total\n0,1,0\n1,1,0\n2,1,0\n3,1,0\n4,1,0\n5,0,0\n");
  after("comma");
  EXPECT_EQ(exported(), "step,walker.count,walls.total\n0,1,0\n1,1,0\n2,1,0\n3,1,0\n4,1,0\n");

  // Undoing a stroke at step 4 goes back there, and keeps the earlier readings.
  window.press("2");
  window.click(middle + 60);
  after("period");
  EXPECT_THAT(exported(), testing::Not(testing::HasSubstr("\n4,1,0\n")));
  after("ctrl+z");
  EXPECT_EQ(exported(), "step,walker.count,walls.total\n0,1,0\n1,1,0\n2,1,0\n3,1,0\n4,1,0\n");
  after("r");
  EXPECT_EQ(exported(), "step,walker.count,walls.total\n0,1,0\n");
}

}  // namespace
}  // namespace myxo::test::window
