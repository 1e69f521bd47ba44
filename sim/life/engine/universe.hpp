#pragma once

#include "sim/life/engine/board.hpp"
#include "sim/life/engine/stepper.hpp"
#include "sim/life/rules/pattern.hpp"

namespace myxo::life {

// Cells under a rule. Along an open axis, the board follows them and grows before any can reach its edge.
// Whatever is refused leaves the cells as they were.
class Universe {
 public:
  // All dead. Along an open axis, `box` is only where the board starts.
  Universe(Device& device, const Rule& rule, Edges edges, const Box& box, std::uint64_t generation = 0,
           Engine engine = Engine::tuned);

  const Rule& rule() const { return rule_; }
  // Dying cells are cleared if the number of states changes.
  void change_rule(const Rule& rule);

  const Board& board() const { return board_; }
  std::uint64_t generation() const { return generation_; }
  // Returns when the device has finished. At the limit of memory it stops after a whole generation.
  void step(std::uint64_t count);

  // Adds the cells that are not dead, with the top left one at (left, top). They go on across an edge that
  // wraps, and are refused if they would cross a dead one.
  void add(const Cells& cells, std::int64_t left, std::int64_t top);
  void sow(const Soup& soup, const Box& area);
  void draw(const Stroke& stroke, glm::i64vec2 origin);

  const Census& census();
  Cells read(const Box& box) const { return board_.read(box, rule_.states); }
  // Cropped to the cells that are not dead.
  Pattern pattern();

  // Frees half of its memory until the next step, and returns how much it still holds.
  std::uint64_t release_spare();

 private:
  std::int64_t room_round(const Box& box) const;
  void make_room_for(const Box& box);
  void move_to(const Box& box, int planes, int planes_kept);
  void cells_changed();

  Device& device_;
  Engine engine_;
  Rule rule_;
  Board board_;
  Stepper stepper_;
  Buffer spare_;  // Takes each next generation.
  std::uint64_t generation_;
  std::uint64_t safe_steps_ = 0;  // No cell can reach an open edge within so many.
  std::optional<Census> census_;
};

// `board`, but with some room round `cells` along each open axis.
Box board_round(const Box& cells, Edges edges, Box board);
// Refuses a board that could not step, even with `released` more bytes of the device's memory.
void require_room(const Device& device, const Box& box, int planes, std::uint64_t released = 0);

}  // namespace myxo::life
