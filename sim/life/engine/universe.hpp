#pragma once

#include "sim/life/engine/board.hpp"
#include "sim/life/engine/stepper.hpp"
#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

// A board of cells, its rule and its generation. Along an open axis, the board moves or grows before any cell
// can reach its edge. A call that is refused leaves the cells as they were.
class Universe {
 public:
  // The cells start dead. Along an open axis, `box` is only the board's first extent.
  Universe(Device& device, const Rule& rule, Edges edges, const Box& box, std::uint64_t generation = 0,
           Engine engine = Engine::tuned);

  const Rule& rule() const { return rule_; }
  // Dying cells are cleared if the number of states changes.
  void change_rule(const Rule& rule);

  const Board& board() const { return board_; }
  std::uint64_t generation() const { return generation_; }
  // Returns when the device has finished. If the pattern outgrows memory, it throws after a whole generation.
  void step(std::uint64_t count);

  // Adds the cells that are not dead, with their corner at (left, top). They continue across an edge that
  // wraps, and are refused if they would cross a dead edge.
  void add(const Cells& cells, std::int64_t left, std::int64_t top);
  // Replaces a rectangle of cells, dead ones included. Along a bounded axis it must lie within the world.
  void replace(const Cells& cells, std::int64_t left, std::int64_t top);
  void fill_with_soup(const Soup& soup, const Box& area);
  void draw(const Stroke& stroke, glm::i64vec2 origin);

  const Census& census();
  Cells read(const Box& box) const { return board_.read(box, rule_.states); }
  // The pattern is cropped to the cells that are not dead.
  Pattern pattern();

  // Frees the second buffer until the next step, and returns how many bytes are still held.
  std::uint64_t release_spare();

 private:
  std::int64_t margin_around(const Box& box) const;
  void make_room_for(const Box& box);
  void move_to(const Box& box, int planes, int planes_kept);
  void cells_changed();

  Device& device_;
  Engine engine_;
  Rule rule_;
  Board board_;
  Stepper stepper_;
  Buffer spare_;  // A step writes the next generation here.
  std::uint64_t generation_;
  std::uint64_t safe_steps_ = 0;  // No cell can reach an open edge within this many steps.
  std::optional<Census> census_;
};

}  // namespace myxo::life
