#include "sim/membranes/look/treemap_painter.hpp"

namespace myxo::membranes {

bool Map::follow(const Sitting& sitting) {
  slots_.assign(speck_slots, {nobody});
  if (reshapes_ == sitting.reshapes) return false;
  if (!kernels_) kernels_.emplace(device_.compile("sim/membranes/look/treemap_painter.cl"));
  const Tree& tree = sitting.colony.tree();
  const Tree* before = sitting.colony.tree_before();
  reshapes_.reset();
  device_.reserve(stops_, sizeof(Stop) * tree.count);
  device_.reserve(positions_, sizeof(std::uint32_t) * tree.count);
  (*kernels_)["order_stops"].launch(Range::line(tree.positions), tree.membranes, tree.charges, tree.positions,
                                    (before != nullptr ? *before : tree).membranes, before != nullptr ? 1 : 0,
                                    stops_, positions_);
  reshapes_ = sitting.reshapes;
  return true;
}

void Map::forget() {
  reshapes_.reset();
  stops_ = {};
  positions_ = {};
}

std::vector<Sighting> Map::sight(const Shot& shot, int columns, int rows) {
  const std::size_t count = std::size_t{1} * columns * rows;
  device_.reserve(sightings_, count * sizeof(Sighting));
  (*kernels_)["sight_map"].launch(Range::line(count), stops_, positions_, shot, columns, rows, sightings_);
  return sightings_.read<Sighting>(count);
}

void Map::take_specks(const Sitting& sitting, const Shot& shot) {
  // No membrane of this radius can lie between the points of the grid.
  const int smallest = shot.smallest_with_specks;
  for (const Sighting& seen : sight(shot, (shot.width / smallest) + 1, (shot.height / smallest) + 1)) {
    Specks& slot = slots_[seen.turn % speck_slots];
    if (seen.radius >= static_cast<float>(smallest) && slot.turn != seen.turn)
      slot = specks_of(sitting.system, sitting.colony.contents(seen.position), seen.turn);
  }
}

void Map::paint(const Sitting& sitting, Shot shot, const Dyes& dyes, Buffer& picture) {
  shot.smallest_with_specks = std::max(shot.smallest_with_specks, std::max(shot.width, shot.height) / 32);
  if (shot.is_plain == 0) take_specks(sitting, shot);
  device_.resize(specks_, slots_.size() * sizeof(Specks));
  specks_.write(slots_);
  (*kernels_)["paint_map"].launch(Range::plane(shot.width, shot.height), stops_, dyes.by_turn(), shot,
                                  specks_, dyes.palette(), picture);
}

std::optional<std::uint32_t> Map::position_in(const Shot& shot) {
  const std::uint32_t position = sight(shot, 1, 1).front().position;
  return position == nobody ? std::nullopt : std::optional(position);
}

}  // namespace myxo::membranes
