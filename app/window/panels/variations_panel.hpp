#pragma once

#include "app/window/explore/variations.hpp"
#include "app/window/widgets/parameter_controls.hpp"
#include "render/gl/rectangle.hpp"

namespace myxo {

// The grid of variations under its toolbar. It takes the place of the world, and paints its pictures itself.
class VariationsPanel {
 public:
  VariationsPanel(const Device& device, OpenScene& scene, Variations& variations)
      : device_(device), scene_(scene), variations_(variations) {}

  void draw(const Rectangle& area);

 private:
  void draw_toolbar();
  void draw_locks();
  void draw_grid();
  void draw_variant(std::size_t index, ImVec2 size);
  std::string describe(const Mutations& mutations, const Mutations& parent) const;

  const Device& device_;
  OpenScene& scene_;
  Variations& variations_;
  ParameterControls controls_;
  // What the user has asked for in this frame. It waits for the next, since the pictures of this one are yet
  // to be drawn.
  std::function<void()> request_;
};

}  // namespace myxo
