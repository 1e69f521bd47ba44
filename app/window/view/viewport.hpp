#pragma once

#include "app/window/session/playback.hpp"
#include "app/window/view/title_preview.hpp"
#include "render/camera.hpp"
#include "render/gl/presenter.hpp"
#include "render/painter.hpp"

namespace myxo {

// The part of the window that shows the world. The frame that kernels paint is scaled to fit it: the frame
// is smaller on a CPU, and keeps its size while a clip is recorded.
class Viewport {
 public:
  Viewport(Device& device, OpenScene& scene, const Playback& playback, bool interop);

  // The frame fills `area` unless it is given `proportions`, or a size for a clip.
  void place(const Rectangle& area, std::optional<Size> proportions, std::optional<Size> clip);
  const Rectangle& area() const { return area_; }

  // These convert between the window's pixels and the world's cells. In three dimensions they take the slice
  // in the middle of the world's depth.
  glm::dvec2 to_world(glm::dvec2 pixel, const Camera& camera) const;
  glm::dvec2 to_world(glm::dvec2 pixel) const;
  glm::dvec2 to_pixel(glm::dvec2 world) const;
  // These also work in three dimensions, where a point lies on the cutting plane, or else as far away as the
  // camera's aim. There is none if the pixel looks away from that plane.
  std::optional<glm::dvec3> point_at(glm::dvec2 pixel) const;
  glm::dvec2 pixel_of(glm::dvec3 point) const;
  double pixels_per_cell_at(glm::dvec3 point) const;
  bool is_3d() const { return scene_.simulation().size().is_3d(); }
  // Only for three dimensions. What the cutting plane has taken away lies before the ray's `nearest`.
  Ray ray_through(glm::dvec2 pixel) const;
  Perspective perspective() const { return view(Camera::from(scene_.parameters())).perspective.value(); }
  double pixels_per_cell(const Camera& camera) const;
  double pixels_per_cell() const;
  // The part of the window that the frame covers.
  const Rectangle& picture() const { return picture_; }

  // Does nothing if the frame would come out the same. `seconds` have passed since the last frame.
  void paint(double seconds);
  // Whether the picture goes on changing while the world stands still.
  bool is_animating() const { return !has_failed_ && scene_.simulation().is_animating(); }
  // Forces a repaint, for a change that affects the picture but not the world.
  void invalidate() { painted_revision_ = 0; }
  // Draws the frame, and the timeline's titles over it.
  void present(Size window);
  // The second of the film that the frame shows.
  double seconds_shown() const { return seconds_shown_; }
  std::vector<ShownTitle> titles() const { return scene_.run().script().timeline.titles_at(seconds_shown_); }
  // For the coming frame only, shows this in place of one of the titles.
  void show_draft(std::size_t index, const Title& title) { draft_ = {index, title}; }
  const gl::Presenter& presenter() const { return presenter_; }
  // The last frame that was painted. Call `paint` at least once first.
  gl::PixelBuffer& frame() { return *frame_; }

 private:
  View view(const Camera& camera) const;
  glm::dvec2 in_frame(glm::dvec2 pixel) const;
  void draw_titles();

  Device& device_;
  OpenScene& scene_;
  const Playback& playback_;
  bool interop_;
  Painter painter_;
  gl::Presenter presenter_;
  std::unique_ptr<gl::PixelBuffer> frame_;
  Rectangle area_;
  Rectangle picture_;
  bool is_recorded_ = false;
  Size frame_size_;
  View painted_view_;
  std::uint64_t painted_revision_ = 0;
  bool has_failed_ = false;
  TitlePreview title_preview_;
  double seconds_shown_ = 0;
  std::optional<std::pair<std::size_t, Title>> draft_;
  std::optional<std::uint64_t> checked_scene_;  // The open count of the scene whose titles have been checked.
};

}  // namespace myxo
