#include <gmock/gmock.h>

#include <random>
#include <regex>

#include "app/window/widgets/card_layout.hpp"
#include "tests/app/window/fixture.hpp"

namespace myxo::test::window {
namespace {

using Cards = std::vector<std::pair<std::string, Rectangle>>;

void expect_apart_and_within(const Cards& cards, const Rectangle& area) {
  for (const auto& [name, box] : cards) {
    EXPECT_TRUE(box.within(area) == box) << name << " leaves the area.";
    for (const auto& [other, other_box] : cards)
      EXPECT_TRUE(name == other || box.within(other_box).empty()) << name << " covers " << other;
  }
}

TEST(CardLayout, CardsOfAnySizeNeverOverlapAndTheFirstIsAtItsAnchor) {
  std::mt19937 random(1);
  const auto up_to = [&](unsigned most) { return static_cast<double>(random() % (most + 1)); };
  for (int trial = 0; trial < 200; ++trial) {
    const Rectangle area{{340, 12}, {500 + up_to(900), 200 + up_to(600)}};
    CardLayout layout;
    layout.note_size("first", {150, 100});
    for (const char* name : {"a", "b", "c", "d", "e"})
      layout.note_size(name, {20 + up_to(600), 20 + up_to(400)});
    layout.begin_frame(area, 6, 70);
    EXPECT_TRUE(layout.place("first", {1, 1}) == (Rectangle{area.high - glm::dvec2(150, 100), area.high}));
    for (const char* name : {"a", "b", "c", "d", "e"}) layout.place(name, {up_to(2) / 2, up_to(1)});
    expect_apart_and_within(layout.placed(), area);
    EXPECT_GE(std::ssize(layout.placed()) + layout.overflow_count(), 6);
  }
}

TEST_F(Window, AnAgentThePlotsTheRulesTheTimelineAndMessagesShareASmallScreenAtEachScale) {
  const DrivenWindow window(screen(), still_scene({"--paused"}), {1366, 768});
  window.click(window.world().middle());
  window.press("p ctrl+t ctrl+z ctrl+e");
  window.point_away();
  // The world's area at each scale. At the last, the sidebar has given way to the rules.
  for (const auto& [keys, world] : {std::pair{"", Rectangle{{340, 0}, {771, 600}}},
                                    {"ctrl+equal", {{425, 0}, {820, 560}}},
                                    {"ctrl+equal", {{0, 0}, {870, 540}}}}) {
    SCOPED_TRACE(keys);
    if (*keys != 0) window.press(keys);
    // The first copy shows a message, whose card the second copy then reports.
    diagnostics_of(window);
    window.becomes_idle();
    const std::string text = diagnostics_of(window);
    Cards cards;
    const std::regex card(R"((\w[\w ]*) at (\d+) (\d+) (\d+) (\d+))");
    for (std::sregex_iterator found(text.begin(), text.end(), card), end; found != end; ++found) {
      const auto number = [&](int part) { return std::stod((*found)[part]); };
      cards.emplace_back((*found)[1], Rectangle{{number(2), number(3)}, {number(4), number(5)}});
    }
    expect_apart_and_within(cards, world);
    EXPECT_THAT(text, testing::AllOf(testing::HasSubstr("agent at"), testing::HasSubstr("plots at"),
                                     testing::HasSubstr("editor, timeline")));
  }
}

}  // namespace
}  // namespace myxo::test::window
