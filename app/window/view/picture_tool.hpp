#pragma once

#include "app/window/session/picture_editor.hpp"
#include "app/window/view/viewport.hpp"

namespace myxo {

// Places words and pictures with the mouse. The selected one has a frame over the world: dragging inside it
// moves the picture, and dragging a corner scales it. The run restarts when the button is released.
class PictureTool {
 public:
  PictureTool(OpenScene& scene, RunEditor& editor, const Viewport& viewport)
      : scene_(scene), viewport_(viewport), editor_(scene, editor) {}

  PictureEditor& editor() { return editor_; }
  // Fits the picture to the view, and selects it. Returns whether it was accepted.
  bool add(const std::string& source);
  // Returns false for a file that should be opened as a scene, as a screenshot should.
  bool take_dropped(const Path& file);
  void fit(int number) { editor_.fit(number, view()); }
  // It rises with each picture that is added.
  int add_count() const { return add_count_; }

  std::optional<int> selected() const;
  void select(std::optional<int> number);
  // The selected picture, where a drag has taken it so far.
  PlacedPicture shown() const;
  bool is_dragged() const { return grip_.has_value(); }
  // Its frame, in the window's pixels.
  // Clockwise from the top left. In a volume, they are seen in perspective.
  std::array<glm::dvec2, 4> corners() const;

  // These take the window's pixels. A press outside the frame ends the selection, and returns false.
  bool press(glm::dvec2 cursor);
  void move(glm::dvec2 cursor);
  void release();

 private:
  struct Grip {
    glm::dvec2 start;  // In cells.
    bool scales = false;
    PlacedPicture moved;
  };

  Region view() const;

  OpenScene& scene_;
  const Viewport& viewport_;
  PictureEditor editor_;
  std::optional<int> selected_;
  std::optional<Grip> grip_;
  int add_count_ = 0;
};

}  // namespace myxo
