#include "sim/membranes/look/packing.hpp"

#include <glm/geometric.hpp>
#include <numbers>
#include <random>

namespace myxo::membranes {
namespace {

// Membranes are painted larger than they are packed, so that they press against each other.
constexpr double swelling = 1.06;

// A child's circle, in radii of its parent.
struct Circle {
  glm::dvec2 middle{0, 0};
  double radius = 0;
  std::uint32_t preorder = 0;
};

glm::dvec2 heading(double turns) {
  return {std::cos(2 * std::numbers::pi * turns), std::sin(2 * std::numbers::pi * turns)};
}

// The pairs that are near enough to touch within a few rounds.
std::vector<std::pair<Circle*, Circle*>> neighbours_among(std::vector<Circle>& circles) {
  constexpr double reach = 1.5;
  const auto left = [](const Circle& circle) { return circle.middle.x - (reach * circle.radius); };
  std::ranges::sort(circles, {}, left);
  std::vector<std::pair<Circle*, Circle*>> pairs;
  for (auto one = circles.begin(); one != circles.end(); ++one) {
    const double right = one->middle.x + (reach * one->radius);
    for (auto other = one + 1; other != circles.end() && left(*other) < right; ++other) {
      if (std::abs(one->middle.y - other->middle.y) < reach * (one->radius + other->radius))
        pairs.emplace_back(&*one, &*other);
    }
  }
  return pairs;
}

// Pushes overlapping circles apart, keeps them within the radius `room`, and draws them gently to the centre.
void settle(std::vector<Circle>& circles, double room) {
  std::vector<std::pair<Circle*, Circle*>> pairs;
  for (int round = 0; round < 96; ++round) {
    if (round % 8 == 0) pairs = neighbours_among(circles);
    for (const auto& [one, other] : pairs) {
      const glm::dvec2 apart = other->middle - one->middle;
      const double touching = one->radius + other->radius;
      const double distance = std::sqrt((apart.x * apart.x) + (apart.y * apart.y));
      if (distance >= touching || distance == 0) continue;
      const glm::dvec2 push = apart * (0.8 * (touching - distance) / (distance * touching));
      one->middle -= push * other->radius;
      other->middle += push * one->radius;
    }
    for (Circle& circle : circles) {
      const double distance = std::max(glm::length(circle.middle), 1e-9);
      circle.middle *=
          std::min(1 - (0.03 * circle.radius * circle.radius), (room - circle.radius) / distance);
    }
  }
}

class Packer {
 public:
  Packer(const Tree& tree, const Packing* before, std::uint64_t seed)
      : before_(before), packing_(tree.count), random_(seed + tree.count) {
    std::map<std::uint32_t, std::uint32_t> old_preorders;
    for (std::uint32_t preorder = 0; before != nullptr && preorder < before->size(); ++preorder)
      old_preorders[(*before)[preorder].position] = preorder;
    const auto membranes = tree.membranes.read<Membrane>(tree.positions);
    const auto charges = tree.charges.read<std::uint8_t>(tree.positions);
    for (std::uint32_t position = 0; position < tree.positions; ++position) {
      if (charges[position] == 0) continue;
      const Membrane& own = membranes[position];
      const std::uint32_t origin = before != nullptr ? old_preorders.at(own.origin) : own.preorder;
      packing_.at(own.preorder) = {.phase = before != nullptr ? (*before)[origin].phase : random_share(),
                                   .position = position,
                                   .number = own.number,
                                   .depth = own.depth,
                                   .size = own.size,
                                   .origin = origin};
    }
  }

  Packing pack() && {
    for (std::uint32_t parent = 0; parent < packing_.size(); ++parent) {
      std::vector<Circle> circles = children_of(parent);
      if (circles.empty()) continue;
      before_ != nullptr ? carry_over(circles, parent) : scatter(circles);
      const PackedMembrane& outer = packing_[parent];
      settle(circles, parent == 0 ? 0.955 : 0.84);
      for (const Circle& circle : circles) {
        packing_[circle.preorder].middle = outer.middle + circle.middle * outer.radius;
        packing_[circle.preorder].radius = swelling * circle.radius * outer.radius;
      }
    }
    return std::move(packing_);
  }

 private:
  double random_share() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  // The more children there are, the more of their parent they fill.
  std::vector<Circle> children_of(std::uint32_t parent) const {
    std::vector<Circle> circles;
    double total = 0;
    for (std::uint32_t preorder = parent + 1; preorder < parent + packing_[parent].size;
         preorder += packing_[preorder].size) {
      const double weight =
          std::pow(packing_[preorder].size, 0.8) * (1 + (0.22 * heading(3 * packing_[preorder].phase).x));
      circles.push_back({.radius = weight, .preorder = preorder});
      total += weight;
    }
    const double crowd = 1 - std::exp((2.0 - packing_[parent].size) / 4);
    const double filled = parent == 0 ? std::lerp(0.3, 0.79, crowd) : std::lerp(0.1, 0.58, crowd);
    // A few discs cannot fill as much as many.
    const double share = std::min(filled, 0.5 + (0.02 * static_cast<double>(circles.size())));
    for (Circle& circle : circles) circle.radius = std::sqrt(share * circle.radius / total);
    return circles;
  }

  // Spreads the circles on a sunflower spiral.
  void scatter(std::vector<Circle>& circles) {
    double angle = random_share();
    double rank = 0;
    for (Circle& circle : circles) {
      circle.middle = heading(angle += std::numbers::phi) *
                      (0.9 * std::sqrt(rank++ / static_cast<double>(circles.size())));
    }
  }

  void carry_over(std::vector<Circle>& circles, std::uint32_t parent) {
    const PackedMembrane& old_parent = (*before_)[packing_[parent].origin];
    // A daughter's children rotate with her, or all the cells of a lineage would look alike.
    const glm::dvec2 rotation = heading(packing_[parent].phase - old_parent.phase);
    Circle* previous = nullptr;
    for (Circle& circle : circles) {
      PackedMembrane& packed = packing_[circle.preorder];
      const glm::dvec2 old = ((*before_)[packed.origin].middle - old_parent.middle) / old_parent.radius;
      circle.middle = old.x * rotation + old.y * glm::dvec2(-rotation.y, rotation.x);
      if (previous != nullptr && packing_[previous->preorder].origin == packed.origin) {
        const glm::dvec2 aside = heading(random_share()) * (0.8 * circle.radius);
        circle.middle += aside;
        previous->middle -= aside;
        packed.phase += 0.05 + (0.15 * random_share());
        packing_[previous->preorder].phase -= 0.05 + (0.15 * random_share());
      }
      previous = &circle;
    }
  }

  const Packing* before_;
  Packing packing_;
  std::mt19937_64 random_;
};

}  // namespace

Packing pack(const Tree& tree, const Packing* before, std::uint64_t seed) {
  return Packer(tree, before, seed).pack();
}

}  // namespace myxo::membranes
