#pragma once

#include "app/window/input.hpp"
#include "app/window/navigator.hpp"

namespace myxo {

struct Tool {
  enum class Kind : std::uint8_t { move, brush, eraser };

  Kind kind = Kind::move;
  std::string name;
  std::optional<int> digit;  // The key that picks it.

  bool operator==(const Tool&) const = default;
};

// What the mouse does over the world: it pans, zooms, draws and erases.
class Toolbox {
 public:
  Toolbox(Lab& lab, const Viewport& viewport, Navigator& navigator);

  // Takes up the brushes of a scene that has just opened, at a radius that suits its size.
  void adopt_scene();

  const std::vector<Tool>& tools() const { return tools_; }
  const Tool& chosen() const { return chosen_; }
  void choose(const Tool& tool);
  void choose_by_digit(int digit);

  // The brush's "radius" and "strength", in a table so that they get the same widgets as any parameter.
  Parameters& settings() { return settings_; }
  void scale_radius(double factor);

  // `over_panel` says that the cursor belongs to the panels, so that no drag or zoom may start.
  void handle(const Input& input, bool over_panel);
  // Draws what is left of this frame's stroke.
  void finish_frame(bool over_panel);

  // The cursor, while it is over the world.
  std::optional<glm::dvec2> hover() const;
  void draw_ring(float ui_scale) const;

 private:
  void handle_button(const Input& input, bool over_panel);
  void extend_stroke();
  bool is_erasing() const { return chosen_.kind == Tool::Kind::eraser || shift_; }
  double radius() const { return settings_.get<double>("radius"); }

  Lab& lab_;
  const Viewport& viewport_;
  Navigator& navigator_;
  std::vector<Tool> tools_;
  Tool chosen_;
  Parameters settings_;
  glm::dvec2 cursor_{-1, -1};
  bool in_window_ = false;
  bool over_panel_ = false;
  bool shift_ = false;
  std::optional<int> panning_button_;
  std::optional<glm::dvec2> stroke_end_;  // In cells, while a brush is held down.
  bool drew_this_frame_ = false;
};

}  // namespace myxo
