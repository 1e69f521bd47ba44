#pragma once

#include "app/window/session/run_editor.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

// The tool that stamps the last pasted pattern. The simulation holds the pattern and paints its outline, so
// each change here asks for a repaint. Without a pattern, the tool does nothing.
class StampTool {
 public:
  StampTool(OpenScene& scene, RunEditor& editor, Viewport& viewport)
      : scene_(scene), editor_(editor), viewport_(viewport) {}

  bool exists() const { return clipboard_with_stamp() != nullptr; }
  // Places are in cells.
  void aim(std::optional<glm::dvec2> place);
  void press(glm::dvec2 place);
  void turn();
  void flip();
  // The stamp's angle and scale. Null if it has only quarter turns, and the next three then do nothing.
  const Parameters* settings() const;
  void set(const std::string& name, const std::string& text);
  void turn_by(int degrees);
  void scale_by(double factor);
  // Gives the world the parameters that the stamp is meant for, as one edit.
  void adopt_values();
  // Call this for a new pattern or a new world.
  void forget_aim() { aimed_at_.reset(); }

 private:
  Clipboard* clipboard_with_stamp() const;
  void change(const std::function<void(Clipboard&)>& work);

  OpenScene& scene_;
  RunEditor& editor_;
  Viewport& viewport_;
  std::optional<glm::dvec2> aimed_at_;
};

}  // namespace myxo
