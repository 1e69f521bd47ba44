#pragma once

#include "tests/soak/random_input.hpp"

namespace myxo::test::soak {

// Uses the window at random. Blind clicks alone would seldom get far, so each scenario opens a part of the
// window and aims there. The places are those of the usual layout. If that changes, the soak fails for what
// it no longer reaches.
class Scenarios {
 public:
  Scenarios(WindowUnderTest& target, const Sandbox& sandbox, unsigned seed)
      : target_(target), sandbox_(sandbox), input_(target, seed) {}

  // Runs every scenario once, in a random order. A brief visit leaves out those that compile or open scenes.
  void visit(bool is_brief);
  const Counts& inputs() const { return input_.counts(); }

 private:
  using Box = window::Box;

  Box region(glm::ivec2 low, glm::ivec2 high) const { return target_.region(low, high); }

  void change_parameters();
  void draw();
  void edit_timeline();
  void measure();
  void record();
  void edit();
  void resize();
  void act_anywhere();
  void save_and_reopen();
  void browse();
  void render();

  WindowUnderTest& target_;
  const Sandbox& sandbox_;
  RandomInput input_;
  bool is_brief_ = false;
};

}  // namespace myxo::test::soak
