#include "sim/membranes/look/packing.hpp"

#include <glm/geometric.hpp>
#include <numbers>
#include <random>

#include "sim/membranes/engine/tree.h"

namespace myxo::membranes {
namespace {

// Bubbles are shown larger than they are packed, so that they press against each other.
constexpr double swelling = 1.06;

// A child, in the radii of its parent.
struct Ball {
  glm::dvec2 middle{0, 0};
  double radius = 0;
  std::uint32_t turn = 0;
};

glm::dvec2 heading(double turns) {
  return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

// The pairs that are near enough to touch within a few rounds.
std::vector<std::pair<Ball*, Ball*>> neighbours_among(std::vector<Ball>& balls) {
  constexpr double reach = 1.5;
  const auto left = [](const Ball& ball) { return ball.middle.x - (reach * ball.radius); };
  std::ranges::sort(balls, {}, left);
  std::vector<std::pair<Ball*, Ball*>> pairs;
  for (auto one = balls.begin(); one != balls.end(); ++one) {
    const double right = one->middle.x + (reach * one->radius);
    for (auto other = one + 1; other != balls.end() && left(*other) < right; ++other) {
      if (std::abs(one->middle.y - other->middle.y) < reach * (one->radius + other->radius))
        pairs.emplace_back(&*one, &*other);
    }
  }
  return pairs;
}

// Pushes apart those that overlap, keeps them within `room`, and draws them gently together.
void settle(std::vector<Ball>& balls, double room) {
  std::vector<std::pair<Ball*, Ball*>> pairs;
  for (int round = 0; round < 96; ++round) {
    if (round % 8 == 0) pairs = neighbours_among(balls);
    for (const auto& [one, other] : pairs) {
      const glm::dvec2 apart = other->middle - one->middle;
      const double touching = one->radius + other->radius;
      const double distance = std::sqrt((apart.x * apart.x) + (apart.y * apart.y));
      if (distance >= touching || distance == 0) continue;
      const glm::dvec2 push = apart * (0.8 * (touching - distance) / (distance * touching));
      one->middle -= push * other->radius;
      other->middle += push * one->radius;
    }
    for (Ball& ball : balls) {
      const double distance = std::max(glm::length(ball.middle), 1e-9);
      ball.middle *= std::min(1 - (0.03 * ball.radius * ball.radius), (room - ball.radius) / distance);
    }
  }
}

class Packer {
 public:
  Packer(const Tree& tree, const Packing* before, std::uint64_t seed)
      : before_(before), packing_(tree.count), chance_(seed + tree.count) {
    std::map<std::uint32_t, std::uint32_t> old_turns;
    for (std::uint32_t turn = 0; before != nullptr && turn < before->size(); ++turn)
      old_turns[(*before)[turn].position] = turn;
    const auto membranes = tree.membranes.read<Membrane>(tree.positions);
    const auto charges = tree.charges.read<std::uint8_t>(tree.positions);
    for (std::uint32_t position = 0; position < tree.positions; ++position) {
      if (charges[position] == 0) continue;
      const Membrane& own = membranes[position];
      const std::uint32_t origin = before != nullptr ? old_turns.at(own.origin) : own.turn;
      packing_.at(own.turn) = {.phase = before != nullptr ? (*before)[origin].phase : any_share(),
                               .position = position,
                               .number = own.number,
                               .depth = own.depth,
                               .size = own.size,
                               .origin = origin};
    }
  }

  Packing pack() && {
    for (std::uint32_t parent = 0; parent < packing_.size(); ++parent) {
      std::vector<Ball> balls = children_of(parent);
      if (balls.empty()) continue;
      before_ != nullptr ? carry_over(balls, parent) : scatter(balls);
      const Bubble& outer = packing_[parent];
      settle(balls, parent == 0 ? 0.955 : 0.84);
      for (const Ball& ball : balls) {
        packing_[ball.turn].middle = outer.middle + ball.middle * outer.radius;
        packing_[ball.turn].radius = swelling * ball.radius * outer.radius;
      }
    }
    return std::move(packing_);
  }

 private:
  double any_share() { return static_cast<double>(chance_() >> 11) * 0x1p-53; }

  // The more children there are, the more of their parent they fill.
  std::vector<Ball> children_of(std::uint32_t parent) const {
    std::vector<Ball> balls;
    double total = 0;
    for (std::uint32_t turn = parent + 1; turn < parent + packing_[parent].size;
         turn += packing_[turn].size) {
      const double weight =
          std::pow(packing_[turn].size, 0.8) * (1 + (0.22 * heading(3 * packing_[turn].phase).x));
      balls.push_back({.radius = weight, .turn = turn});
      total += weight;
    }
    const double crowd = 1 - std::exp((2.0 - packing_[parent].size) / 4);
    const double filled = parent == 0 ? std::lerp(0.3, 0.79, crowd) : std::lerp(0.1, 0.58, crowd);
    // A few discs cannot fill as much as many.
    const double share = std::min(filled, 0.5 + (0.02 * static_cast<double>(balls.size())));
    for (Ball& ball : balls) ball.radius = std::sqrt(share * ball.radius / total);
    return balls;
  }

  // As the seeds of a sunflower lie.
  void scatter(std::vector<Ball>& balls) {
    double angle = any_share();
    double rank = 0;
    for (Ball& ball : balls) {
      ball.middle =
          heading(angle += std::numbers::phi) * (0.9 * std::sqrt(rank++ / static_cast<double>(balls.size())));
    }
  }

  void carry_over(std::vector<Ball>& balls, std::uint32_t parent) {
    const Bubble& old_parent = (*before_)[packing_[parent].origin];
    // What a daughter holds turns with her, or all cells of a line would look alike.
    const glm::dvec2 turn = heading(packing_[parent].phase - old_parent.phase);
    Ball* previous = nullptr;
    for (Ball& ball : balls) {
      Bubble& bubble = packing_[ball.turn];
      const glm::dvec2 old = ((*before_)[bubble.origin].middle - old_parent.middle) / old_parent.radius;
      ball.middle = old.x * turn + old.y * glm::dvec2(-turn.y, turn.x);
      if (previous != nullptr && packing_[previous->turn].origin == bubble.origin) {
        const glm::dvec2 aside = heading(any_share()) * (0.8 * ball.radius);
        ball.middle += aside;
        previous->middle -= aside;
        bubble.phase += 0.05 + (0.15 * any_share());
        packing_[previous->turn].phase -= 0.05 + (0.15 * any_share());
      }
      previous = &ball;
    }
  }

  const Packing* before_;
  Packing packing_;
  std::mt19937_64 chance_;
};

}  // namespace

Packing pack(const Tree& tree, const Packing* before, std::uint64_t seed) {
  return Packer(tree, before, seed).pack();
}

}  // namespace myxo::membranes
