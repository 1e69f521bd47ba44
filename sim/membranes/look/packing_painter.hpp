#pragma once

#include "sim/membranes/look/colouring.hpp"
#include "sim/membranes/look/packing.hpp"

namespace myxo::membranes {

// Paints a colony that is small enough for each membrane to keep a place of its own, and to move, pinch in
// two or burst from one step to the next.
class Dish {
 public:
  explicit Dish(Device& device) : device_(device) {}

  static bool suits(const Tree& tree) { return tree.count <= speck_slots + 1 && tree.deepest <= 8; }

  // Takes up the colony as it now stands. Returns whether the membranes can be shown moving there.
  bool follow(const Sitting& sitting, std::uint64_t seed);
  void dye(const Dyes& dyes);
  void forget();

  void paint(const Shot& shot, const Dyes& dyes, Buffer& picture);
  std::optional<std::uint32_t> position_at(glm::dvec2 place) const;

 private:
  // The colony at one step.
  struct Pose {
    Packing bubbles;
    std::vector<glm::vec3> inks;
    std::vector<Specks> specks;
    std::uint64_t reshapes = 0;
  };

  std::vector<Disc> discs_for(const Shot& shot) const;
  void take_specks(const Sitting& sitting);

  Device& device_;
  Kernel paint_;
  Pose before_;  // It has no bubbles if there is nothing to move from.
  Pose now_;
  // The last few packings by their `reshapes`, so that a step back shows what was there.
  std::map<std::uint64_t, Packing> packings_;
  Buffer discs_;
  Buffer starts_;
  Buffer listed_;
  Buffer specks_;
};

}  // namespace myxo::membranes
