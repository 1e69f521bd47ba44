#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "app/window/view/camera_path.hpp"

namespace myxo::test {
namespace {

TEST(CameraPath, JoinsItsEndsAndNeverJumpsWhateverTheScales) {
  const Framing close{{3, -4}, 10};
  for (const Framing& other : {close, {close.centre, 1e9}, {{1e9, 0}, 10}, {{-2e6, 5e5}, 1e7}}) {
    for (const auto& [from, to] : {std::pair(close, other), std::pair(other, close)}) {
      const CameraPath path(from, to);
      Framing last = from;
      for (int frame = 0; frame <= 200; ++frame) {
        const Framing next = path.at(frame / 200.0);
        ASSERT_NEAR(next.span / last.span, 1, 0.25);
        ASSERT_LT(glm::distance(next.centre, last.centre), 0.25 * last.span);
        last = next;
      }
      EXPECT_NEAR(last.span / to.span, 1, 1e-6);
      EXPECT_LT(glm::distance(last.centre, to.centre), 1e-6 * to.span);
    }
  }
}

}  // namespace
}  // namespace myxo::test
