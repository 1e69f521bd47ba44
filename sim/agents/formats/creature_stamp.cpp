#include "sim/agents/formats/creature_stamp.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace myxo::agents {
namespace {

constexpr double smallest_stamp_scale = 0.05;
constexpr double largest_stamp_scale = 16;

bool are_alike(const Value& one, const Value& other) {
  // A file may give a third as "1/3", and a scene as 0.3333.
  const auto is_near = [](double a, double b) { return std::abs(a - b) < 1e-3; };
  const auto* numbers = std::get_if<Numbers>(&one);
  return numbers != nullptr ? std::ranges::equal(numbers->parts, std::get<Numbers>(other).parts, is_near)
                            : one == other;
}

}  // namespace

CreatureStamp::CreatureStamp(Creature creature, const Parameters& world)
    : creature_(std::move(creature)), original_(CreatureCells::decode(creature_.cells)), world_(world) {
  settings_.add({.name = "angle",
                 .value = std::int64_t{0},
                 .low = 0,
                 .high = 359,
                 .help = "How far the stamp is turned clockwise. Shift and the wheel change it.",
                 .unit = "degrees"});
  const double longest = std::max(original_.size.width, original_.size.height);
  settings_.add({.name = "scale",
                 .value = 1.0,
                 .low = smallest_stamp_scale,
                 .high = std::min(largest_stamp_scale, std::floor(CreatureCells::longest_side / longest)),
                 .help =
                     "The stamp's size, where 1 is the creature's own. The keys [ and ] change it, and until "
                     "it is changed it follows the world's radius.",
                 .logarithmic = true});
}

Parameters& CreatureStamp::settings() {
  const Parameter& scale = settings_.at("scale");
  const Value suitable = std::clamp(creature_.scale_in(world_), scale.low, scale.high);
  if (suitable != scale.default_value) {
    Parameter followed = scale;
    const Value value = scale.value == scale.default_value ? suitable : scale.value;
    followed.value = suitable;
    settings_.remove("scale");
    settings_.add(followed);
    settings_.set("scale", value);
  }
  return settings_;
}

void CreatureStamp::turn() {
  settings_.set("angle", (settings_.get<std::int64_t>("angle") + 90) % 360);
}

// The cells are mirrored before they are turned, so mirroring what is seen reverses the angle too.
void CreatureStamp::flip() {
  is_mirrored_ = !is_mirrored_;
  settings_.set("angle", (360 - settings_.get<std::int64_t>("angle")) % 360);
}

std::shared_ptr<const CreatureCells> CreatureStamp::cells() {
  const Orientation wanted{is_mirrored_, static_cast<int>(settings().get<std::int64_t>("angle")),
                           settings().get<double>("scale")};
  if (std::exchange(orientation_, wanted) != wanted || !cells_)
    cells_ = std::make_shared<const CreatureCells>(trimmed(oriented(original_, wanted)));
  return cells_;
}

std::vector<std::pair<std::string, std::string>> CreatureStamp::missing_values() {
  const Parameter& radius = world_.at("radius");
  const double present = std::get<double>(radius.value);
  const double needed = creature_.rule.radius * settings().get<double>("scale");
  CreatureRule rule = creature_.rule;
  rule.radius = std::abs(needed - present) < 0.01
                    ? present
                    : std::clamp(std::round(needed * 100) / 100, radius.low, radius.high);
  return values_missing_from(world_, rule);
}

std::vector<std::pair<std::string, std::string>> values_missing_from(const Parameters& world,
                                                                     const CreatureRule& rule) {
  std::vector<std::pair<std::string, std::string>> missing;
  for (const auto& [name, value] : rule.values_for(world)) {
    if (!are_alike(value, world.at(name).value)) missing.emplace_back(name, to_text(value));
  }
  return missing;
}

}  // namespace myxo::agents
