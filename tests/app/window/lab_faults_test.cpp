// What the window does after a fault, and with a setting that has no effect.

#include "app/window/lab.hpp"
#include "tests/support/scratch_folder.hpp"

namespace myxo::test {
namespace {

class LabWithBirths : public testing::Test, protected ScratchFolder {
 protected:
  void come_to_rest() {
    do lab_.advance(0.01);
    while (lab_.is_on_its_way());
  }

  bool has_told(std::string_view words) const {
    return std::ranges::any_of(messages_.all(),
                               [&](const Message& it) { return it.text.find(words) != std::string::npos; });
  }

  Messages messages_;
  Lab lab_{cpu_device(),
           scene_of(model("world.size = [8, 8]\nbreeds.a = { limit = 5, state = { age = 0 } }", R"(
void a_step(A* self, World* w) { self->age += 1; hatch(w, self, 1); }
void button_swarm(A* self, World* w) { self->age += 100; hatch(w, self, 100); }
float measure_age(A* self, World* w) { return self->age / (float)population(w); })"),
                    {"a.apart=true"}, {"a=" + write("a.csv", "x,y\n1,1\n")}),
           messages_};
};

TEST_F(LabWithBirths, AStepOrAPressThatIsCutShortIsUndoneAndTheRunCanGoOn) {
  for (int step = 0; step < 4; ++step) {
    lab_.step_once();
    come_to_rest();
  }
  EXPECT_TRUE(has_told("past its limit of 5"));
  lab_.press(0);
  come_to_rest();
  EXPECT_TRUE(has_told("400 births"));
  EXPECT_EQ(lab_.simulation().steps_done(), 2);
  EXPECT_EQ(measure(lab_.simulation(), "age"), 2);

  lab_.set("a.limit", "8");
  EXPECT_TRUE(lab_.fault());
  lab_.step_once();
  EXPECT_FALSE(lab_.fault());
  EXPECT_FALSE(has_told("past its limit"));
  EXPECT_EQ(measure(lab_.simulation(), "a.count"), 8);
  EXPECT_EQ(measure(lab_.simulation(), "age"), 3);
}

TEST_F(LabWithBirths, ASettingThatHasNoEffectIsPointedOut) {
  EXPECT_TRUE(has_told("a.apart=true: this has no effect"));
  messages_.dismiss_all();
  lab_.set("a.count", "3");
  EXPECT_TRUE(has_told(" has no effect, as the agents of a are loaded from"));
}

}  // namespace
}  // namespace myxo::test
