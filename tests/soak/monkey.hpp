#pragma once

#include <random>

#include "tests/soak/subject.hpp"

namespace myxo::test::soak {

// Works the window at random. Blind clicks alone would seldom get far, so each pastime opens a part of the
// window and aims there.
class Monkey {
 public:
  Monkey(Subject& subject, const Sandbox& sandbox, unsigned seed)
      : subject_(subject), sandbox_(sandbox), random_(seed) {}

  // Every pastime once, in a random order. A brief visit leaves out those that compile or open other scenes.
  void visit(bool is_brief);
  // What was sent to the window.
  const Counts& inputs() const { return inputs_; }

 private:
  using Box = window::Box;

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(std::max(limit, 1))); }
  std::string one_of(std::string_view words);
  glm::ivec2 within(const Box& box) { return box.low + glm::ivec2{below(box.size().x), below(box.size().y)}; }
  Box zone(glm::ivec2 low, glm::ivec2 high) const { return subject_.zone(low, high); }

  void click(const Box& box);
  // A menu takes a few frames to appear, and a click that came sooner would close it.
  void open_menu(const Box& button);
  void drag(const Box& box, const std::string& button);
  void wheel(const Box& box);
  void press(const std::string& keys);
  void type_number();
  // Any of those.
  void fiddle(const Box& box, int times);

  void tweak();
  void draw();
  void direct();
  void measure();
  void record();
  void edit();
  void resize();
  void thrash();
  void save_and_reopen();
  void browse();
  void render();

  Subject& subject_;
  const Sandbox& sandbox_;
  std::mt19937 random_;
  bool is_brief_ = false;
  Counts inputs_;
};

}  // namespace myxo::test::soak
