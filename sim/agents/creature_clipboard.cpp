#include "sim/agents/creature_clipboard.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/text.hpp"
#include "sim/agents/formats/creature_json.hpp"
#include "sim/agents/formats/creature_scene.hpp"
#include "sim/agents/look/creature_thumbnail.hpp"

namespace myxo::agents {
namespace {

glm::ivec2 corner_of_stamp(Size size, glm::dvec2 place) {
  return glm::clamp(glm::round(place - (glm::dvec2(size.width, size.height) / 2.0)), -1e9, 1e9);
}

// Returns -1 beyond an edge that does not wrap.
int line_in_world(int line, int count, int wraps) {
  if (wraps != 0) return ((line % count) + count) % count;
  return line >= 0 && line < count ? line : -1;
}

std::uint64_t start_of_row(const Plane& plane, int row) {
  return plane.first + (static_cast<std::uint64_t>(row) * plane.pitch);
}

CreatureCells cells_of_plane(const Plane& plane, Size size) {
  CreatureCells cells{size};
  for (int y = 0; y < size.rows(); ++y) {
    for (const float value : plane.buffer->read<float>(plane.width, start_of_row(plane, y)))
      cells.levels.push_back(value > 0 ? std::lround(std::min(value, 1.0F) * CreatureCells::full) : 0);
  }
  return cells;
}

}  // namespace

std::string CreatureClipboard::copy() {
  const Planes& planes = world_->state.planes;
  const CreatureCells cells =
      trimmed(cells_of_plane(planes.plane(*planes.registry().find(field_of_creatures)), planes.size()),
              planes.grid().wraps_x != 0, planes.grid().wraps_y != 0, planes.grid().wraps_z != 0);
  if (cells.levels.empty()) throw Error::input({}, "the world is empty, so there is no creature to copy");
  const int longest =
      cells.size.is_3d() ? CreatureCells::longest_side_of_volume : CreatureCells::longest_side;
  if (std::max({cells.size.width, cells.size.height, cells.size.depth}) > longest) {
    throw Error::input(
        {}, fmt::format("the cells cover {}, and up to {} a side can be copied", cells.size.text(), longest),
        "`myxo run` with --export writes any number.");
  }
  Creature copied;
  copied.rule = CreatureRule::of(parameters_);
  if (copied.rule.ring_shape == 0 || copied.rule.growth_shape == 0)
    throw Error::input({}, "Lenia's files have no number for this ring_shape or growth_shape");
  // A species is known by its rule, so the copy keeps a name only while the world has that rule.
  for (const Creature* known :
       {chosen_creature(*catalogue_, parameters_), stamp_ ? &stamp_->creature() : nullptr}) {
    if (known == nullptr) continue;
    const auto missing = values_missing_from(parameters_, known->rule);
    if (!std::ranges::all_of(missing, [](const auto& value) { return value.first == "radius"; })) continue;
    copied.code = known->code;
    copied.name = known->name;
    copied.chinese_name = known->chinese_name;
    break;
  }
  copied.cells = cells.encode();
  return to_json(copied);
}

std::string CreatureClipboard::paste(std::string text, const Place& place) {
  if (!looks_like_creatures(text))
    throw Error::input(place, "this world takes a creature's JSON, which begins with {");
  const Catalogue pasted(parse_creatures(std::move(text), place), place, parameters_);
  std::string notice = make_stamp(pasted.first_whole());
  if (pasted.all().size() == 1) return notice;
  return fmt::format("The stamp is {}, of the {} creatures that were pasted. {}", stamp_->creature().id,
                     pasted.all().size(), notice);
}

std::string CreatureClipboard::pick(const std::string& id) {
  const Creature* creature = catalogue_->find(id);
  if (creature == nullptr) throw Error::input({}, fmt::format("'{}' stands for no creature", id));
  return make_stamp(*creature);
}

void CreatureClipboard::require_flat_world() const {
  if (!takes_stamps())
    throw Error::input({}, "in three dimensions a creature cannot be stamped, but can start a world");
}

std::string CreatureClipboard::make_stamp(const Creature& creature) {
  require_flat_world();
  stamp_ = std::make_unique<CreatureStamp>(creature, parameters_);
  std::vector<std::string> names;
  for (const auto& [name, text] : stamp_->missing_values()) names.push_back(replace_all(name, "_", " "));
  if (names.empty()) return {};
  return fmt::format("{} is meant for other values of {}.", creature.id, join_as_list(names, "and"));
}

std::vector<std::pair<std::string, std::string>> CreatureClipboard::values_for_stamp() const {
  return stamp_ ? stamp_->missing_values() : std::vector<std::pair<std::string, std::string>>();
}

std::string CreatureClipboard::stamp_text() const {
  const auto cells = stamp_->cells();
  if (cells->levels.empty()) throw Error::input({}, "at this scale, nothing is left of the creature");
  return cells->encode();
}

void CreatureClipboard::stamp(const std::string& text, glm::dvec2 place) {
  require_flat_world();
  CreatureCells cells;
  try {
    // A turned stamp is wider than its creature.
    cells = CreatureCells::decode(text, 2 * CreatureCells::longest_side);
  } catch (const Error& error) {
    throw Error::input({"the stamp"}, error.what());
  }
  Planes& planes = world_->state.planes;
  const Grid& grid = planes.grid();
  if (cells.size.is_3d() || cells.size.width > grid.width || cells.size.height > grid.height) {
    throw Error::input(
        {},
        fmt::format("the stamp takes {} cells, and the world is {}", cells.size.text(), planes.size().text()),
        "Make the stamp smaller, or the world larger.");
  }
  const Plane plane = planes.plane(*planes.registry().find(field_of_creatures));
  const glm::ivec2 corner = corner_of_stamp(cells.size, place);
  for (int y = 0; y < cells.size.height; ++y) {
    const int row = line_in_world(corner.y + y, grid.height, grid.wraps_y);
    if (row < 0) continue;
    std::vector<float> values = planes.fields.read<float>(grid.width, start_of_row(plane, row));
    for (int x = 0; x < cells.size.width; ++x) {
      const int column = line_in_world(corner.x + x, grid.width, grid.wraps_x);
      const auto level = static_cast<float>(static_cast<double>(cells.at(x, y)) / CreatureCells::full);
      if (column >= 0 && level > 0) values[column] = std::max(values[column], level);
    }
    planes.fields.write(values, start_of_row(plane, row));
  }
  if (grid.has_walls != 0) planes.walls_changed();
  look_.world_was_edited();
}

std::vector<const CatalogueEntry*> CreatureClipboard::catalogue() const {
  std::vector<const CatalogueEntry*> entries;
  for (const Creature& creature : catalogue_->all()) entries.push_back(&creature);
  return entries;
}

Picture CreatureClipboard::thumbnail(const std::string& id) const {
  const auto creature = std::ranges::find(catalogue_->all(), id, &Creature::id);
  if (creature == catalogue_->all().end() || !creature->problem.empty()) return {};
  return creature_thumbnail(*creature, parameters_);
}

void CreatureClipboard::paint_preview(const Canvas& canvas) {
  if (!stamp_ || !aim_) return;
  const auto cells = stamp_->cells();
  if (!cells->levels.empty()) preview_.paint(cells, corner_of_stamp(cells->size, *aim_), canvas);
}

}  // namespace myxo::agents
