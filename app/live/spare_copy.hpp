#pragma once

#include "app/live/autosave.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

// Text that was typed in the editor and not saved. It has a folder of its own in the data folder, with a note
// that says which file it belongs to.
struct SpareCopy {
  // Makes the folder and writes the note. `saved` is the file as it was before the typing.
  static SpareCopy make(const SceneText& saved, const std::string& scene);
  // Call it again if the file has changed and the user has seen that.
  void write_note(const SceneText& saved);
  bool is_for(const SceneText& saved) const;
  // Whether the file still holds the text that the user had begun from.
  bool is_based_on(const SceneText& saved) const;
  std::string name() const { return file.filename(); }

  Path file;
  std::string original;  // The full path of the file that was being edited, or the name of a built-in one.
  std::string scene;     // The scene that was open.
  std::string base;      // The digest of the original's text.
  double age = 0;        // In seconds.
};

// Those that no window is editing, the latest first.
std::vector<SpareCopy> spare_copies();

// It is equal for files that have the same texts.
std::string digest_of_texts(const std::vector<SceneText>& texts);

}  // namespace myxo
