#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "app/window/widgets/trackball.hpp"

namespace myxo::test {
namespace {

TEST(Trackball, ThePointThatIsHeldFollowsTheMouse) {
  const auto expect_carries = [](const glm::dquat& turn, glm::dvec3 from, glm::dvec3 to) {
    EXPECT_LT(glm::distance(turn * from, to), 1e-9);
  };
  expect_carries(trackball::turn_between({0, 0}, {0.6, 0}), {0, 0, -1}, {0.6, 0, -0.8});
  expect_carries(trackball::turn_between({0.3, 0.3}, {0.3, 0.3}), {1, 2, 3}, {1, 2, 3});
  // Outside the ball only the direction counts.
  expect_carries(trackball::turn_between({2, 0}, {0, 5}), {1, 0, 1}, {0, 1, 1});
  expect_carries(trackball::turn_between({2, 0}, {-5, 0}), {1, 0, 1}, {-1, 0, 1});
}

}  // namespace
}  // namespace myxo::test
