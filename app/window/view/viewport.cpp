#include "app/window/view/viewport.hpp"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "render/title_layout.hpp"
#include "sim/parameters/view_3d_parameters.hpp"

namespace myxo {
namespace {

// A core can paint about this many pixels in the time that a frame has to spare.
constexpr double pixels_for_each_core = 190'000;
// A paused world is painted as if this long had passed, so that its picture does not depend on timing.
constexpr double seconds_while_paused = 1.0 / 30;

glm::dvec2 as_vector(Size size) {
  return {size.width, size.height};
}

Size frame_for(glm::dvec2 area, bool on_cpu) {
  const double most_pixels = pixels_for_each_core * std::max(2U, std::thread::hardware_concurrency());
  const double scale = on_cpu ? std::min(1.0, std::sqrt(most_pixels / (area.x * area.y))) : 1.0;
  const glm::ivec2 pixels(glm::max(glm::round(area * scale), 1.0));
  return {pixels.x, pixels.y};
}

Rectangle fit_inside(const Rectangle& area, Size frame) {
  const glm::dvec2 room = area.size() / as_vector(frame);
  const glm::dvec2 half = as_vector(frame) * (std::min(room.x, room.y) / 2);
  const Rectangle fitted = Rectangle{area.middle() - half, area.middle() + half}.rounded();
  return fitted.empty() ? area : fitted;
}

std::optional<glm::dvec3> crossing(const Ray& ray, const CuttingPlane& plane) {
  const double distance = (plane.place - ray.origin[plane.axis]) / ray.direction[plane.axis];
  return distance > 0 && distance < 1e6 ? std::optional(ray.origin + (ray.direction * distance))
                                        : std::nullopt;
}

}  // namespace

Viewport::Viewport(Device& device, OpenScene& scene, const Playback& playback, bool interop)
    : device_(device), scene_(scene), playback_(playback), interop_(interop), painter_(device) {
  painter_.make_live();
}

void Viewport::place(const Rectangle& area, std::optional<Size> proportions, std::optional<Size> clip) {
  area_ = {area.low, glm::max(area.high, area.low + 1.0)};
  picture_ = proportions ? fit_inside(area_, *proportions) : area_;
  const Size natural = frame_for(picture_.size(), device_.info().is_cpu);
  frame_size_ = clip.value_or(natural);
  if (frame_size_ != natural) picture_ = fit_inside(area_, frame_size_);
  if (clip && !is_recorded_) invalidate();
  is_recorded_ = clip.has_value();
}

View Viewport::view(const Camera& camera) const {
  return camera.view(scene_.simulation().size(), frame_size_);
}

glm::dvec2 Viewport::in_frame(glm::dvec2 pixel) const {
  return (pixel - picture_.low) / picture_.size() * as_vector(frame_size_);
}

glm::dvec2 Viewport::to_world(glm::dvec2 pixel, const Camera& camera) const {
  const View shown = view(camera);
  if (!shown.perspective) return shown.to_world(in_frame(pixel));
  return crossing(shown.ray_through(in_frame(pixel)), {2, scene_.simulation().size().depth / 2.0})
      .value_or(glm::dvec3(shown.centre, 0));
}

glm::dvec2 Viewport::to_world(glm::dvec2 pixel) const {
  return to_world(pixel, Camera::from(scene_.parameters()));
}

glm::dvec2 Viewport::to_pixel(glm::dvec2 world) const {
  return pixel_of({world, scene_.simulation().size().depth / 2.0});
}

std::optional<glm::dvec3> Viewport::point_at(glm::dvec2 pixel) const {
  if (!is_3d()) return glm::dvec3(to_world(pixel), 0);
  const Ray ray = ray_through(pixel);
  if (const auto cut = CuttingPlane::from(scene_.parameters(), scene_.simulation().size()))
    return crossing(ray, *cut);
  const Perspective camera = perspective();
  return ray.origin + (ray.direction * (camera.distance / glm::dot(ray.direction, camera.forward)));
}

Ray Viewport::ray_through(glm::dvec2 pixel) const {
  Ray ray = view(Camera::from(scene_.parameters())).ray_through(in_frame(pixel));
  const auto cut = CuttingPlane::from(scene_.parameters(), scene_.simulation().size());
  if (const auto point = cut ? crossing(ray, *cut) : std::nullopt)
    ray.nearest = glm::distance(*point, ray.origin) - 1;
  return ray;
}

glm::dvec2 Viewport::pixel_of(glm::dvec3 point) const {
  const View shown = view(Camera::from(scene_.parameters()));
  const glm::dvec2 pixel = shown.perspective ? glm::dvec2(shown.project(point)) : shown.to_pixel(point);
  return picture_.low + pixel / as_vector(frame_size_) * picture_.size();
}

double Viewport::pixels_per_cell_at(glm::dvec3 point) const {
  if (!is_3d()) return pixels_per_cell();
  const Perspective camera = perspective();
  return pixels_per_cell() * camera.distance / std::max(glm::dot(point - camera.eye, camera.forward), 1.0);
}

double Viewport::pixels_per_cell(const Camera& camera) const {
  return picture_.size().x / frame_size_.width / view(camera).cells_per_pixel;
}

double Viewport::pixels_per_cell() const {
  return pixels_per_cell(Camera::from(scene_.parameters()));
}

void Viewport::paint(double seconds) {
  if (playback_.freezes_picture()) return;
  seconds_shown_ = scene_.run().clock().seconds_at(scene_.run().playhead());
  const View wanted = view(Camera::from(scene_.parameters()));
  const bool moves = playback_.is_playing() || is_animating();
  if (!moves && wanted == painted_view_ && scene_.revision() == painted_revision_) return;
  // These are noted first, so that a frame that fails is not tried again until something changes.
  painted_view_ = wanted;
  painted_revision_ = scene_.revision();
  has_failed_ = true;

  if (!frame_ || frame_->size() != frame_size_) {
    frame_ = std::make_unique<gl::PixelBuffer>(device_, frame_size_, interop_);
  }
  const auto elapsed = static_cast<float>(moves ? seconds : seconds_while_paused);
  frame_->fill(
      [&](Buffer& pixels) {
        painter_.paint(scene_.simulation(), wanted, elapsed, device_.info().is_cpu, pixels);
      },
      is_recorded_);
  has_failed_ = false;
}

void Viewport::present(Size window) {
  presenter_.draw_frame(*frame_, window, area_, picture_);
  if (is_3d()) return draw_titles();
  const Region bounds = scene_.simulation().bounds();
  // The lines are measured from a cell in view, since the world's own corner may be any distance away.
  const glm::dvec2 cell = glm::floor(to_world(picture_.middle()));
  const View shown = view(Camera::from(scene_.parameters()));
  presenter_.draw_grid({to_pixel(bounds.low), to_pixel(bounds.high)}, to_pixel(cell),
                       picture_.size() / as_vector(frame_size_) / shown.cells_per_pixel);
  draw_titles();
}

void Viewport::draw_titles() {
  Timeline timeline{scene_.run().script().timeline.length, {}, scene_.run().script().timeline.titles};
  // Only a file that was written by hand can bring in a character that the font lacks.
  if (std::exchange(checked_scene_, scene_.open_count()) != scene_.open_count()) {
    for (const Title& title : timeline.titles)
      scene_.messages().attempt([&] { check_title_glyphs(title.text); });
  }
  if (const auto draft = std::exchange(draft_, std::nullopt); draft && draft->first < timeline.titles.size())
    timeline.titles[draft->first] = draft->second;
  title_preview_.draw(timeline.titles_at(seconds_shown_), picture_);
}

}  // namespace myxo
