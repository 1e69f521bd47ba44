#pragma once

#include "app/window/session/run_editor.hpp"
#include "sim/parameters/picture_parameters.hpp"

namespace myxo {

// Adds, places and removes the words and pictures that the world starts from. Each change restarts the run
// once. One that is refused becomes a message, and leaves the world as it was.
class PictureEditor {
 public:
  PictureEditor(OpenScene& scene, RunEditor& editor) : scene_(scene), editor_(editor) {}

  // Whether this kind of world can start from a picture.
  bool is_possible() const;
  // The numbers of those that are in use.
  std::vector<int> numbers() const;

  // `source` is a file, or "text:" and some words. The picture is fitted to what `view` shows of the world.
  // Returns its number, unless it was refused.
  std::optional<int> add(const std::string& source, const Region& view);
  // Returns whether the source was accepted.
  bool replace(int number, const std::string& source);
  void fit(int number, const Region& view);
  // Takes the middle and the scale from `placed`.
  void place(int number, const PlacedPicture& placed);
  // Adds the part to those that the picture becomes, or takes it away.
  void toggle_part(int number, const std::string& part);
  void remove(int number);

 private:
  PlacedPicture fitted(const Picture& picture, const Region& view) const;
  std::string likeliest_part() const;

  OpenScene& scene_;
  RunEditor& editor_;
};

}  // namespace myxo
