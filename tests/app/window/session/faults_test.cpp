// What the window does after a fault, and with a setting that has no effect.

#include "app/window/session/session.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class SessionWithBirths : public testing::Test, protected ScratchFolder {
 protected:
  void finish_seek() {
    do session_.playback.advance(0.01);
    while (session_.playback.is_seeking());
  }

  bool has_told(std::string_view words) const {
    return std::ranges::any_of(messages_.all(),
                               [&](const Message& it) { return it.text.find(words) != std::string::npos; });
  }

  Messages messages_;
  Session session_{cpu_device(),
                   scene_of(model("world.size = [8, 8]\nbreeds.a = { limit = 5, state = { age = 0 } }", R"(
void a_step(A* self, World* w) { self->age += 1; hatch(w, self, 1); }
void button_swarm(A* self, World* w) { self->age += 100; hatch(w, self, 100); }
float measure_age(A* self, World* w) { return self->age / (float)population(w); })"),
                            {"a.apart=true"}, {"a=" + write("a.csv", "x,y\n1,1\n")}),
                   messages_};
};

TEST_F(SessionWithBirths, AStepOrAPressThatIsCutShortIsUndoneAndTheRunCanGoOn) {
  for (int step = 0; step < 4; ++step) {
    session_.playback.step_once();
    finish_seek();
  }
  EXPECT_TRUE(has_told("past its limit of 5"));
  session_.editor.press(0);
  finish_seek();
  EXPECT_TRUE(has_told("400 births"));
  EXPECT_EQ(session_.scene.simulation().steps_done(), 2);
  EXPECT_EQ(measure(session_.scene.simulation(), "age"), 2);

  session_.editor.set("a.limit", "8");
  EXPECT_TRUE(session_.faults.last());
  session_.playback.step_once();
  EXPECT_FALSE(session_.faults.last());
  EXPECT_FALSE(has_told("past its limit"));
  EXPECT_EQ(measure(session_.scene.simulation(), "a.count"), 8);
  EXPECT_EQ(measure(session_.scene.simulation(), "age"), 3);
}

TEST_F(SessionWithBirths, ASettingThatHasNoEffectIsPointedOut) {
  EXPECT_TRUE(has_told("a.apart=true: this has no effect"));
  messages_.dismiss_all();
  session_.editor.set("a.count", "3");
  EXPECT_TRUE(has_told(" has no effect, as the agents of a are loaded from"));
}

}  // namespace
}  // namespace myxo::test
