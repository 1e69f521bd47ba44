#include "app/window/view/picture_tool.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "app/window/toolkit/theme.hpp"
#include "studio/saving/packed_scene.hpp"

namespace myxo {
namespace {

// In pixels at scale 1.
constexpr float reach_of_a_corner = 12;
constexpr float reach_of_the_middle = 6;

}  // namespace

bool PictureTool::add(const std::string& source) {
  const std::optional<int> number = editor_.add(source, view());
  if (!number) return false;
  select(number);
  ++add_count_;
  return true;
}

bool PictureTool::take_dropped(const Path& file) {
  if (!is_bare_picture(file)) return false;
  add(file);
  return true;
}

// An undo or an edit of the scene may have taken the picture away.
std::optional<int> PictureTool::selected() const {
  return selected_ && std::ranges::count(editor_.numbers(), *selected_) > 0 ? selected_ : std::nullopt;
}

void PictureTool::select(std::optional<int> number) {
  selected_ = number;
  grip_.reset();
}

PlacedPicture PictureTool::shown() const {
  return grip_ ? grip_->moved : placed_picture(scene_.parameters(), selected().value());
}

std::array<glm::dvec2, 4> PictureTool::corners() const {
  const CellBox box = shown().box_in(scene_.simulation().size());
  const auto at = [&](int across, int down) {
    return viewport_.to_pixel({box.left + (across * box.size.width), box.top + (down * box.size.height)});
  };
  return {at(0, 0), at(1, 0), at(1, 1), at(0, 1)};
}

bool PictureTool::press(glm::dvec2 cursor) {
  if (!selected()) return false;
  const std::array<glm::dvec2, 4> all = corners();
  // The corners of a small frame leave its middle free.
  const double reach = std::min<double>(scaled(reach_of_a_corner), glm::distance(all[0], all[2]) / 4);
  const bool scales =
      std::ranges::any_of(all, [&](glm::dvec2 corner) { return glm::distance(corner, cursor) <= reach; });
  const CellBox box = shown().box_in(scene_.simulation().size());
  const glm::dvec2 half = glm::dvec2(box.size.width, box.size.height) / 2.0;
  const glm::dvec2 past_edges =
      glm::abs(viewport_.to_world(cursor) - glm::dvec2(box.left, box.top) - half) - half;
  if (!scales &&
      std::max(past_edges.x, past_edges.y) * viewport_.pixels_per_cell() > scaled(reach_of_a_corner) / 2) {
    select(std::nullopt);
    return false;
  }
  grip_ = {viewport_.to_world(cursor), scales, shown()};
  return true;
}

void PictureTool::move(glm::dvec2 cursor) {
  if (!grip_ || !selected()) return;
  const int number = *selected_;
  const Size size = scene_.simulation().size();
  const glm::dvec2 world(size.width, size.height);
  const glm::dvec2 place = viewport_.to_world(cursor);
  PlacedPicture moved = placed_picture(scene_.parameters(), number);
  glm::dvec2 middle = glm::dvec2(moved.x, moved.y) * world;
  if (grip_->scales) {
    const Parameter& scale = scene_.parameters().at(picture_parameter(number, "scale"));
    const double factor = glm::distance(place, middle) / std::max(glm::distance(grip_->start, middle), 1e-9);
    moved.scale = std::clamp(moved.scale * factor, scale.low, scale.high);
  } else if (place != grip_->start) {
    middle = glm::clamp(middle + place - grip_->start, glm::dvec2(0), world);
    // It snaps to the middle of the world, which is hard to hit by hand.
    const glm::dvec2 off = glm::abs(middle - (world / 2.0)) * viewport_.pixels_per_cell();
    moved.x = off.x < scaled(reach_of_the_middle) ? 0.5 : middle.x / world.x;
    moved.y = off.y < scaled(reach_of_the_middle) ? 0.5 : middle.y / world.y;
  }
  grip_->moved = moved;
}

void PictureTool::release() {
  const std::optional<Grip> grip = std::exchange(grip_, std::nullopt);
  if (!grip || !selected()) return;
  const PlacedPicture before = shown();
  const PlacedPicture& moved = grip->moved;
  if (moved.x != before.x || moved.y != before.y || moved.scale != before.scale)
    editor_.place(*selected_, moved);
}

Region PictureTool::view() const {
  return {viewport_.to_world(viewport_.picture().low), viewport_.to_world(viewport_.picture().high)};
}

}  // namespace myxo
