#include "sim/membranes/look/packing_painter.hpp"

#include "sim/membranes/look/specks.hpp"

namespace myxo::membranes {
namespace {

constexpr std::size_t packings_kept = 128;

Disc disc_of(const PackedMembrane& packed, double size, glm::vec3 colour, const Frame& frame,
             bool is_region) {
  const double phase = packed.phase;
  const auto sway = [&](double rate, double offset) {
    return std::sin((is_region ? 0 : rate * frame.clock) + (offset * phase));
  };
  const glm::dvec2 middle(static_cast<double>(frame.x) + frame.fine_x,
                          static_cast<double>(frame.y) + frame.fine_y);
  const glm::vec2 place((packed.middle - middle) / static_cast<double>(frame.pixel) +
                        glm::dvec2(frame.width, frame.height) / 2.0);
  const auto radius = static_cast<float>(packed.radius / frame.pixel);
  const double slack = is_region ? 0.05 : packed.depth == 0 ? 0.004 : 0.024;
  const glm::vec4 lobes(glm::dvec4(sway(0.9, 11), sway(0.7, 17), 0.6 * sway(1.2, 13), 0.6 * sway(1.05, 7)) *
                        slack);
  return {.x = place.x,
          .y = place.y,
          .radius = radius,
          .per_radius = 1 / radius,
          .reach = (radius * (packed.depth == 0 ? 1.1F : 1.25F)) + 2,
          .phase = static_cast<float>(phase + (is_region ? 0 : 0.01 * frame.clock)),
          .size = static_cast<float>(size),
          .red = colour.x,
          .green = colour.y,
          .blue = colour.z,
          .lobes = {lobes.x, lobes.y, lobes.z, lobes.w},
          .preorder = no_membrane,
          .depth = UINT32_MAX,
          .is_region = is_region ? 1 : 0};
}

}  // namespace

bool PackingPainter::follow(const Subject& subject, const Arrangement& arrangement, std::uint64_t seed) {
  arrangement_ = arrangement;
  const std::uint64_t reshapes = subject.computation.reshapes();
  if (!packings_.contains(reshapes)) {
    const auto last = packings_.find(reshapes - 1);
    Packing fresh = pack(subject.computation.tree(), last != packings_.end() ? &last->second : nullptr, seed);
    // Any later packings grew from a different one, and would not continue from this one.
    packings_.erase(packings_.upper_bound(reshapes), packings_.end());
    packings_[reshapes] = std::move(fresh);
    if (packings_.size() > packings_kept) packings_.erase(packings_.begin());
  }
  const bool is_unchanged = !now_.packing.empty() && now_.reshapes == reshapes;
  Packing shown = is_unchanged ? now_.packing : arrangement.spread_out(packings_.at(reshapes));
  before_ = std::exchange(now_, {.packing = std::move(shown), .reshapes = reshapes});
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
    Specks specks =
        specks_of(subject.system, arrangement_.has_dots() ? Multiset{} : compartment.contents, preorder);
    if (!before_.specks.empty())
      std::ranges::copy(before_.specks.at(packed.origin).now, std::begin(specks.before));
    now_.specks.push_back(specks);
    // A membrane without specks gets no slot, so the kernel skips it quickly.
    if (std::ranges::max(specks.before) + std::ranges::max(specks.now) > 0)
      slots[preorder % speck_slots] = specks;
  }
  device_.upload(specks_, slots);
}

void PackingPainter::read_colours(const Colouring& colouring) {
  now_.colours = colouring.read_colours(static_cast<std::uint32_t>(now_.packing.size()));
  // An environment has no charge to show.
  for (std::size_t preorder = 0; colouring.shows_charges() && preorder < now_.colours.size(); ++preorder) {
    if (arrangement_.is_region(now_.packing[preorder].position))
      now_.colours[preorder] = Colour::from_hex(0x7fb8a0).linear();
  }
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
    if (preorder == 0 && arrangement_.hides_skin()) continue;
    Disc& disc =
        discs.emplace_back(disc_of(packed, size, colour, frame, arrangement_.is_region(packed.position)));
    disc.preorder = preorder;
    disc.depth = packed.depth;
    disc.family = moves ? packed.origin : preorder;
  }
  for (std::size_t preorder = 0; preorder < survives.size(); ++preorder) {
    if (survives[preorder]) continue;
    PackedMembrane packed = before_.packing[preorder];
    packed.radius *= 1 + (0.3 * share / std::sqrt(packed.size));
    discs.push_back(disc_of(packed, packed.size, before_.colours[preorder], frame, false));
  }
  std::ranges::stable_sort(discs, {}, &Disc::depth);
  return discs;
}

void PackingPainter::paint(const Frame& frame, const Colouring& colouring, Buffer& picture) {
  if (paint_.name().empty())
    paint_ = device_.compile("sim/membranes/look/packing_painter.cl").kernel("paint_discs");
  const std::vector<Disc> discs = discs_for(frame);
  std::vector<glm::vec3> circles(discs.size());
  std::ranges::transform(discs, circles.begin(),
                         [](const Disc& it) { return glm::vec3(it.x, it.y, it.reach); });
  tiles_.sort(device_, frame, circles);
  device_.upload(discs_, discs);
  paint_.launch(Range::plane(frame.width, frame.height), discs_, tiles_.starts, tiles_.listed, frame, specks_,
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
    seen.push_back(
        {{disc.x, disc.y}, disc.radius, label, charge, packed.size > 1, packed.depth == 0, packed.position});
  }
  return seen;
}

std::optional<std::uint32_t> PackingPainter::position_at(glm::dvec2 place) const {
  std::optional<std::uint32_t> found;
  std::pair<std::uint32_t, double> best{0, 0};
  for (const PackedMembrane& packed : now_.packing) {
    const std::pair own(packed.depth, packed.radius - glm::distance(packed.middle, place));
    if (own.second <= 0 || own < best || (packed.depth == 0 && arrangement_.hides_skin())) continue;
    best = own;
    found = packed.position;
  }
  return found;
}

}  // namespace myxo::membranes
