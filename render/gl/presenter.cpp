#include "render/gl/presenter.hpp"

namespace myxo::gl {
namespace {

// The grid fades in while a cell grows from the first of these widths to the second, in pixels.
constexpr double grid_appears = 14;
constexpr double grid_is_full = 40;
constexpr double grid_opacity = 0.16;
// The surround is lighter than any world's background, so that the edge of the frame can be seen.
constexpr glm::vec3 surround(0.13F, 0.14F, 0.17F);

void blend_premultiplied() {
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

void Presenter::draw_frame(const PixelBuffer& frame, Size window, const Rectangle& area,
                           const Rectangle& picture) {
  window_ = window;
  picture_ = picture;
  if (picture != area) {
    glClearColor(surround.r, surround.g, surround.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  glDisable(GL_BLEND);
  glBindTexture(GL_TEXTURE_2D, frame.texture());
  frame_.use();
  cover(frame_, picture, picture.low, 1.0 / picture.size());
}

void Presenter::draw_grid(const Rectangle& bounds, glm::dvec2 corner, glm::dvec2 pixels_per_cell) const {
  if (pixels_per_cell.x <= grid_appears) return;
  const double opacity = grid_opacity * glm::smoothstep(grid_appears, grid_is_full, pixels_per_cell.x);
  blend_premultiplied();
  grid_.use();
  grid_.set("pixels_per_cell", static_cast<float>(pixels_per_cell.x));
  grid_.set("opacity", static_cast<float>(opacity));
  cover(grid_, bounds, corner, 1.0 / pixels_per_cell);
}

void Presenter::draw_ring(glm::dvec2 centre, double radius, double thickness, const Colour& tint) const {
  const double reach = radius + (2 * thickness) + 1;
  blend_premultiplied();
  ring_.use();
  ring_.set("radius", static_cast<float>(radius));
  ring_.set("thickness", static_cast<float>(thickness));
  ring_.set("tint", glm::vec3(tint.red, tint.green, tint.blue));
  cover(ring_, {centre - reach, centre + reach}, centre, {1, 1});
}

void Presenter::cover(const Shader& shader, const Rectangle& bounds, glm::dvec2 origin,
                      glm::dvec2 scale) const {
  const Rectangle visible = bounds.within(picture_).rounded();
  if (visible.empty()) return;
  const glm::dvec2 top_left = (visible.low - origin) * scale;
  shader.set("top_left", glm::vec2(top_left));
  shader.set("bottom_right", glm::vec2(top_left + visible.size() * scale));

  const glm::ivec2 bottom_left(visible.low.x, window_.height - visible.high.y);
  const glm::ivec2 size(visible.size());
  glViewport(bottom_left.x, bottom_left.y, size.x, size.y);
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace myxo::gl
