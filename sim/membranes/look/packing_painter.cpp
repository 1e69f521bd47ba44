#include "sim/membranes/look/packing_painter.hpp"

#include <numeric>

namespace myxo::membranes {
namespace {

constexpr std::size_t packings_kept = 128;

Disc disc_of(const Bubble& bubble, double size, glm::vec3 ink, const Shot& shot) {
  const double phase = bubble.phase;
  const auto sway = [&](double rate, double offset) {
    return std::sin((rate * shot.clock) + (offset * phase));
  };
  const glm::dvec2 middle(static_cast<double>(shot.x) + shot.fine_x,
                          static_cast<double>(shot.y) + shot.fine_y);
  const glm::vec2 place((bubble.middle - middle) / static_cast<double>(shot.pixel) +
                        glm::dvec2(shot.width, shot.height) / 2.0);
  const auto radius = static_cast<float>(bubble.radius / shot.pixel);
  const double slack = bubble.depth == 0 ? 0.004 : 0.024;
  const glm::vec4 lobes(glm::dvec4(sway(0.9, 11), sway(0.7, 17), 0.6 * sway(1.2, 13), 0.6 * sway(1.05, 7)) *
                        slack);
  return {.x = place.x,
          .y = place.y,
          .radius = radius,
          .per_radius = 1 / radius,
          .reach = (radius * (bubble.depth == 0 ? 1.1F : 1.25F)) + 2,
          .phase = static_cast<float>(phase + (0.01 * shot.clock)),
          .size = static_cast<float>(size),
          .red = ink.x,
          .green = ink.y,
          .blue = ink.z,
          .lobes = {lobes.x, lobes.y, lobes.z, lobes.w},
          .turn = nobody,
          .depth = UINT32_MAX};
}

// Calls `visit` with each tile that the disc reaches.
void for_each_tile(const Disc& disc, glm::ivec2 tiles, const auto& visit) {
  const glm::vec2 middle = glm::vec2(disc.x, disc.y) / float{dish_tile};
  const float reach = disc.reach / float{dish_tile};
  const glm::ivec2 low(glm::clamp(middle - reach, glm::vec2(0), glm::vec2(tiles)));
  const glm::ivec2 high(glm::clamp(middle + reach + 1.0F, glm::vec2(0), glm::vec2(tiles)));
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) {
      if (glm::distance(glm::clamp(middle, glm::vec2(x, y), glm::vec2(x + 1, y + 1)), middle) <= reach)
        visit((y * tiles.x) + x);
    }
  }
}

template <class Element>
void upload(Device& device, Buffer& buffer, const std::vector<Element>& elements) {
  device.reserve(buffer, elements.size() * sizeof(Element));
  buffer.write(elements);
}

}  // namespace

bool Dish::follow(const Sitting& sitting, std::uint64_t seed) {
  const std::uint64_t reshapes = sitting.reshapes;
  if (!packings_.contains(reshapes)) {
    const auto last = packings_.find(reshapes - 1);
    Packing packing = pack(sitting.colony.tree(), last != packings_.end() ? &last->second : nullptr, seed);
    // Later packings grew from another one, and would not join up with this.
    packings_.erase(packings_.upper_bound(reshapes), packings_.end());
    packings_[reshapes] = std::move(packing);
    if (packings_.size() > packings_kept) packings_.erase(packings_.begin());
  }
  before_ = std::exchange(now_, {.bubbles = packings_.at(reshapes), .reshapes = reshapes});
  if (before_.reshapes == reshapes) {
    for (std::uint32_t turn = 0; turn < now_.bubbles.size(); ++turn) now_.bubbles[turn].origin = turn;
  } else if (before_.reshapes + 1 != reshapes) {
    before_ = {};
  }
  if (before_.inks.empty()) before_ = {};
  take_specks(sitting);
  return !before_.bubbles.empty();
}

void Dish::take_specks(const Sitting& sitting) {
  const Configuration configuration = sitting.colony.configuration();
  std::vector<Specks> slots(speck_slots, {nobody});
  for (std::uint32_t turn = 0; turn < now_.bubbles.size(); ++turn) {
    const Bubble& bubble = now_.bubbles[turn];
    Specks specks = specks_of(sitting.system, configuration.at(bubble.number).contents, turn);
    if (!before_.specks.empty())
      std::ranges::copy(before_.specks.at(bubble.origin).now, std::begin(specks.before));
    now_.specks.push_back(specks);
    // The kernel passes quickly over a membrane that has no slot.
    if (std::ranges::max(specks.before) + std::ranges::max(specks.now) > 0)
      slots[turn % speck_slots] = specks;
  }
  upload(device_, specks_, slots);
}

void Dish::dye(const Dyes& dyes) {
  now_.inks = dyes.read_inks(static_cast<std::uint32_t>(now_.bubbles.size()));
}

void Dish::forget() {
  before_ = now_ = {};
  packings_.clear();
}

std::vector<Disc> Dish::discs_for(const Shot& shot) const {
  const bool moves = !before_.bubbles.empty() && shot.progress < 1;
  const double share = shot.progress;
  std::vector<Disc> discs;
  std::vector<bool> lives_on(moves ? before_.bubbles.size() : 0);
  for (std::uint32_t turn = 0; turn < now_.bubbles.size(); ++turn) {
    Bubble bubble = now_.bubbles[turn];
    double size = bubble.size;
    glm::vec3 ink = now_.inks[turn];
    if (moves) {
      const Bubble& old = before_.bubbles[bubble.origin];
      lives_on[bubble.origin] = true;
      bubble.middle = glm::mix(old.middle, bubble.middle, share);
      bubble.radius = std::lerp(old.radius, bubble.radius, share);
      bubble.phase = std::lerp(old.phase, bubble.phase, share);
      size = std::lerp(old.size, size, share);
      // Half way between two inks is a grey, so that part is passed quickly.
      ink = glm::mix(before_.inks[bubble.origin], ink, glm::smoothstep(0.45F, 0.8F, shot.progress));
    }
    Disc& disc = discs.emplace_back(disc_of(bubble, size, ink, shot));
    disc.turn = turn;
    disc.depth = bubble.depth;
    disc.family = moves ? bubble.origin : turn;
  }
  for (std::size_t turn = 0; turn < lives_on.size(); ++turn) {
    if (lives_on[turn]) continue;
    Bubble bubble = before_.bubbles[turn];
    bubble.radius *= 1 + (0.3 * share / std::sqrt(bubble.size));
    discs.push_back(disc_of(bubble, bubble.size, before_.inks[turn], shot));
  }
  std::ranges::stable_sort(discs, {}, &Disc::depth);
  return discs;
}

void Dish::paint(const Shot& shot, const Dyes& dyes, Buffer& picture) {
  if (paint_.name().empty())
    paint_ = device_.compile("sim/membranes/look/packing_painter.cl").kernel("paint_dish");
  const std::vector<Disc> discs = discs_for(shot);
  const glm::ivec2 tiles = (glm::ivec2(shot.width, shot.height) + (dish_tile - 1)) / int{dish_tile};
  std::vector<std::uint32_t> starts((tiles.x * tiles.y) + 1);
  for (const Disc& disc : discs) for_each_tile(disc, tiles, [&](int tile) { ++starts[tile]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> listed(starts.back() + 1);
  for (auto index = static_cast<std::uint32_t>(discs.size()); index-- > 0;)
    for_each_tile(discs[index], tiles, [&](int tile) { listed[--starts[tile]] = index; });

  upload(device_, discs_, discs);
  upload(device_, starts_, starts);
  upload(device_, listed_, listed);
  paint_.launch(Range::plane(shot.width, shot.height), discs_, starts_, listed_, shot, specks_,
                dyes.palette(), picture);
}

std::optional<std::uint32_t> Dish::position_at(glm::dvec2 place) const {
  std::optional<std::uint32_t> found;
  std::pair<std::uint32_t, double> best{0, 0};
  for (const Bubble& bubble : now_.bubbles) {
    const std::pair own(bubble.depth, bubble.radius - glm::distance(bubble.middle, place));
    if (own.second <= 0 || own < best) continue;
    best = own;
    found = bubble.position;
  }
  return found;
}

}  // namespace myxo::membranes
