#include "render/camera_follower.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/interfaces/statistics.hpp"
#include "tests/sim/agents/language/model_text.hpp"

namespace myxo::test {
namespace {

MYXO_ON_EACH_DEVICE(Following);

// A ring glides across both edges, and brushes past a larger disc that stands still.
constexpr const char* gliding_ring = R"(
world 96 x 64, wrap
field cells
param lifetime = 1000
patches {
  function paint(time) {
    let away = distance(vector(70 + 0.8 * time, 40 + 0.5 * time))
    let is_ring = 3 < away < 5 and time < lifetime
    cells = if is_ring or distance(vector(14, 18.5)) < 7 then 1 else 0
  }
  setup { paint(0) }
  step { paint(step_count + 1) }
}
)";

double miss(glm::dvec2 place, double step) {
  const glm::dvec2 size(96, 64);
  const glm::dvec2 way = place - glm::dvec2(70 + (0.8 * step), 40 + (0.5 * step));
  return glm::length(way - (size * glm::round(way / size)));
}

TEST_P(Following, TheCameraStaysOnABlobAcrossEdgesAndPastAnother) {
  const auto world = ModelText().open(device(), gliding_ring, {"view.follow=cells", "view.x=0.6"});
  CameraFollower follower;
  const auto centre = [&] { return follower.camera_for(*world, 1.0 / 30).aim * glm::dvec2(96, 64); };
  EXPECT_LT(miss(centre(), 0), 0.2);
  while (world->steps_done() < 120) {
    world->step(3);
    ASSERT_LT(miss(centre(), world->steps_done()), 2.5) << world->steps_done();
  }
  EXPECT_LT(miss(centre(), 120), 0.5);

  // Whatever else moves the aim has its way.
  world->parameters().set("view.x", 0.25);
  EXPECT_EQ(centre(), glm::dvec2(24, 32));
  for (int frame = 0; frame < 2; ++frame) follower.camera_for(*world, 10);
  EXPECT_LT(miss(centre(), 120), 0.5);

  // When the ring is gone, the disc takes its place.
  world->parameters().set("lifetime", 0.0);
  world->step(1);
  follower.camera_for(*world, 10);
  EXPECT_LT(glm::distance(centre(), {14, 18.5}), 0.2);
}

TEST_P(Following, AClickTakesTheBlobUnderItAndNothingOnEmptyGround) {
  const auto world = ModelText().open(device(), gliding_ring);
  Statistics& statistics = *world->statistics();
  statistics.track_nearest({74, 40}, 1);
  const AgentView ring = statistics.tracked().value();
  EXPECT_EQ(ring.breed, "cells");
  EXPECT_LT(miss(ring.place, 0), 0.01);
  statistics.track_nearest({45, 40}, 3);
  EXPECT_FALSE(statistics.tracked());
}

}  // namespace
}  // namespace myxo::test
