#pragma once

#include "render/gl/pixel_buffer.hpp"
#include "render/gl/rectangle.hpp"
#include "render/gl/shader.hpp"

namespace myxo::gl {

// Draws a frame in the window, and over it the guides that a recording leaves out.
class Presenter {
 public:
  // Scales the frame to `picture`, and greys out whatever else lies in `area`.
  void draw_frame(const PixelBuffer& frame, Size window, const Rectangle& area, const Rectangle& picture);

  // These draw over the last frame. `bounds` is the area that has cells, and may be infinite. `corner` is the
  // corner of any one cell.
  void draw_grid(const Rectangle& bounds, glm::dvec2 corner, glm::dvec2 pixels_per_cell) const;
  void draw_ring(glm::dvec2 centre, double radius, double thickness, const Colour& tint) const;

 private:
  // Runs a shader over the visible part of `bounds`. Its `place` is (pixel - origin) * scale.
  void cover(const Shader& shader, const Rectangle& bounds, glm::dvec2 origin, glm::dvec2 scale) const;

  Shader frame_{"shaders/rectangle.vert", "shaders/frame.frag"};
  Shader grid_{"shaders/rectangle.vert", "shaders/grid.frag"};
  Shader ring_{"shaders/rectangle.vert", "shaders/ring.frag"};
  Object no_vertices_ = Object::vertex_array();
  Size window_;
  Rectangle picture_;
};

}  // namespace myxo::gl
