#pragma once

#include "app/live/autosave_folder.hpp"
#include "sim/scene/scene_file.hpp"

namespace myxo {

// Text that was typed in the editor and not saved. It has a folder of its own in the data folder, with a
// description that says which file it belongs to.
struct TextBackup {
  // Makes the folder and writes the description. `saved` is the file as it was before the typing.
  static TextBackup make(const SceneText& saved, const std::string& scene);
  // Call this again when the file has changed on disk and the user has resolved the conflict.
  void write_info(const SceneText& saved);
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

// Returns the backups that no window is editing, the newest first.
std::vector<TextBackup> text_backups();

// The digest depends on the texts alone, and not on the files' names.
std::string digest_of_texts(const std::vector<SceneText>& texts);

}  // namespace myxo
