#pragma once

#include <random>

#include "tests/soak/window_under_test.hpp"

namespace myxo::test::soak {

// Queues clicks, drags and keys for the window, at random places within a given box.
class RandomInput {
 public:
  RandomInput(WindowUnderTest& target, unsigned seed) : target_(target), random_(seed) {}

  std::mt19937& generator() { return random_; }
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(std::max(limit, 1))); }
  std::string one_of(std::string_view words);
  glm::ivec2 within(const window::Box& box) {
    return box.low + glm::ivec2{below(box.size().x), below(box.size().y)};
  }

  void click(const window::Box& box);
  // Clicks and waits, since a menu takes a few frames to appear and an earlier click would close it.
  void open_menu(const window::Box& button);
  void drag(const window::Box& box, const std::string& button);
  void wheel(const window::Box& box);
  void press(const std::string& keys);
  void type_number();
  // Does any of the above, `times` times.
  void anything(const window::Box& box, int times);

  // How many inputs of each kind were sent.
  const Counts& counts() const { return inputs_; }

 private:
  WindowUnderTest& target_;
  std::mt19937 random_;
  Counts inputs_;
};

}  // namespace myxo::test::soak
