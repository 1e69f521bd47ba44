#include "sim/membranes/look/packing_painter.hpp"

#include <numeric>

#include "sim/membranes/look/specks.hpp"

namespace myxo::membranes {
namespace {

constexpr std::size_t packings_kept = 128;

Disc disc_of(const PackedMembrane& packed, double size, glm::vec3 colour, const Frame& frame) {
  const double phase = packed.phase;
  const auto sway = [&](double rate, double offset) {
    return std::sin((rate * frame.clock) + (offset * phase));
  };
  const glm::dvec2 middle(static_cast<double>(frame.x) + frame.fine_x,
                          static_cast<double>(frame.y) + frame.fine_y);
  const glm::vec2 place((packed.middle - middle) / static_cast<double>(frame.pixel) +
                        glm::dvec2(frame.width, frame.height) / 2.0);
  const auto radius = static_cast<float>(packed.radius / frame.pixel);
  const double slack = packed.depth == 0 ? 0.004 : 0.024;
  const glm::vec4 lobes(glm::dvec4(sway(0.9, 11), sway(0.7, 17), 0.6 * sway(1.2, 13), 0.6 * sway(1.05, 7)) *
                        slack);
  return {.x = place.x,
          .y = place.y,
          .radius = radius,
          .per_radius = 1 / radius,
          .reach = (radius * (packed.depth == 0 ? 1.1F : 1.25F)) + 2,
          .phase = static_cast<float>(phase + (0.01 * frame.clock)),
          .size = static_cast<float>(size),
          .red = colour.x,
          .green = colour.y,
          .blue = colour.z,
          .lobes = {lobes.x, lobes.y, lobes.z, lobes.w},
          .preorder = no_membrane,
          .depth = UINT32_MAX};
}

// Calls `visit` with each tile that the disc reaches.
void for_each_tile(const Disc& disc, glm::ivec2 tiles, const auto& visit) {
  const glm::vec2 middle = glm::vec2(disc.x, disc.y) / float{disc_tile};
  const float reach = disc.reach / float{disc_tile};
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

bool PackingPainter::follow(const Subject& subject, std::uint64_t seed) {
  const std::uint64_t reshapes = subject.reshapes;
  if (!packings_.contains(reshapes)) {
    const auto last = packings_.find(reshapes - 1);
    Packing fresh = pack(subject.computation.tree(), last != packings_.end() ? &last->second : nullptr, seed);
    // Any later packings grew from a different one, and would not continue from this one.
    packings_.erase(packings_.upper_bound(reshapes), packings_.end());
    packings_[reshapes] = std::move(fresh);
    if (packings_.size() > packings_kept) packings_.erase(packings_.begin());
  }
  before_ = std::exchange(now_, {.packing = packings_.at(reshapes), .reshapes = reshapes});
  if (before_.reshapes == reshapes) {
    for (std::uint32_t preorder = 0; preorder < now_.packing.size(); ++preorder)
      now_.packing[preorder].origin = preorder;
  } else if (before_.reshapes + 1 != reshapes) {
    before_ = {};
  }
  if (before_.colours.empty()) before_ = {};
  read_contents(subject);
  return !before_.packing.empty();
}

void PackingPainter::read_contents(const Subject& subject) {
  const Configuration configuration = subject.computation.configuration();
  std::vector<Specks> slots(speck_slots, {no_membrane});
  for (std::uint32_t preorder = 0; preorder < now_.packing.size(); ++preorder) {
    const PackedMembrane& packed = now_.packing[preorder];
    const Compartment& compartment = configuration.at(packed.number);
    now_.labels.emplace_back(compartment.label, compartment.charge);
    Specks specks = specks_of(subject.system, compartment.contents, preorder);
    if (!before_.specks.empty())
      std::ranges::copy(before_.specks.at(packed.origin).now, std::begin(specks.before));
    now_.specks.push_back(specks);
    // A membrane without specks gets no slot, so the kernel skips it quickly.
    if (std::ranges::max(specks.before) + std::ranges::max(specks.now) > 0)
      slots[preorder % speck_slots] = specks;
  }
  upload(device_, specks_, slots);
}

void PackingPainter::read_colours(const Colouring& colouring) {
  now_.colours = colouring.read_colours(static_cast<std::uint32_t>(now_.packing.size()));
}

void PackingPainter::forget() {
  before_ = now_ = {};
  packings_.clear();
}

std::vector<Disc> PackingPainter::discs_for(const Frame& frame) const {
  const bool moves = !before_.packing.empty() && frame.progress < 1;
  const double share = frame.progress;
  std::vector<Disc> discs;
  std::vector<bool> survives(moves ? before_.packing.size() : 0);
  for (std::uint32_t preorder = 0; preorder < now_.packing.size(); ++preorder) {
    PackedMembrane packed = now_.packing[preorder];
    double size = packed.size;
    glm::vec3 colour = now_.colours[preorder];
    if (moves) {
      const PackedMembrane& old = before_.packing[packed.origin];
      survives[packed.origin] = true;
      packed.middle = glm::mix(old.middle, packed.middle, share);
      packed.radius = std::lerp(old.radius, packed.radius, share);
      packed.phase = std::lerp(old.phase, packed.phase, share);
      size = std::lerp(old.size, size, share);
      // The colour half way between two others is dull, so the change is quick.
      colour = glm::mix(before_.colours[packed.origin], colour, glm::smoothstep(0.45F, 0.8F, frame.progress));
    }
    Disc& disc = discs.emplace_back(disc_of(packed, size, colour, frame));
    disc.preorder = preorder;
    disc.depth = packed.depth;
    disc.family = moves ? packed.origin : preorder;
  }
  for (std::size_t preorder = 0; preorder < survives.size(); ++preorder) {
    if (survives[preorder]) continue;
    PackedMembrane packed = before_.packing[preorder];
    packed.radius *= 1 + (0.3 * share / std::sqrt(packed.size));
    discs.push_back(disc_of(packed, packed.size, before_.colours[preorder], frame));
  }
  std::ranges::stable_sort(discs, {}, &Disc::depth);
  return discs;
}

void PackingPainter::paint(const Frame& frame, const Colouring& colouring, Buffer& picture) {
  if (paint_.name().empty())
    paint_ = device_.compile("sim/membranes/look/packing_painter.cl").kernel("paint_discs");
  const std::vector<Disc> discs = discs_for(frame);
  const glm::ivec2 tiles = (glm::ivec2(frame.width, frame.height) + (disc_tile - 1)) / int{disc_tile};
  std::vector<std::uint32_t> starts((tiles.x * tiles.y) + 1);
  for (const Disc& disc : discs) for_each_tile(disc, tiles, [&](int tile) { ++starts[tile]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> listed(starts.back() + 1);
  for (auto index = static_cast<std::uint32_t>(discs.size()); index-- > 0;)
    for_each_tile(discs[index], tiles, [&](int tile) { listed[--starts[tile]] = index; });

  upload(device_, discs_, discs);
  upload(device_, starts_, starts);
  upload(device_, listed_, listed);
  paint_.launch(Range::plane(frame.width, frame.height), discs_, starts_, listed_, frame, specks_,
                colouring.palette(), picture);
}

std::vector<SeenMembrane> PackingPainter::membranes_seen(const Frame& frame) const {
  // A charge changes together with the colour that shows it.
  const bool is_old = !before_.packing.empty() && frame.progress < 0.6F;
  std::vector<SeenMembrane> seen;
  for (const Disc& disc : discs_for(frame)) {
    if (disc.preorder == no_membrane) continue;
    const PackedMembrane& packed = now_.packing[disc.preorder];
    const auto [label, charge] = is_old ? before_.labels[packed.origin] : now_.labels[disc.preorder];
    seen.push_back({{disc.x, disc.y}, disc.radius, label, charge, packed.size > 1, packed.depth == 0});
  }
  return seen;
}

std::optional<std::uint32_t> PackingPainter::position_at(glm::dvec2 place) const {
  std::optional<std::uint32_t> found;
  std::pair<std::uint32_t, double> best{0, 0};
  for (const PackedMembrane& packed : now_.packing) {
    const std::pair own(packed.depth, packed.radius - glm::distance(packed.middle, place));
    if (own.second <= 0 || own < best) continue;
    best = own;
    found = packed.position;
  }
  return found;
}

}  // namespace myxo::membranes
