#pragma once

#include <optional>

#include "app/live/text_backup.hpp"

namespace myxo {

// Whether the file has a model's rules or is a program, and so is more than a scene's settings.
inline bool holds_rules(const SceneText& text) {
  return text.is_rules || is_program_text(text.file);
}

// A file of the scene, with the text that it has in the editor.
struct EditedFile {
  SceneText saved;
  std::string text;
  bool is_shown = true;
  bool has_conflict = false;         // The file changed on disk while the text had unsaved changes.
  int id = 0;                        // The id stays the same when the scene is saved as a copy.
  std::optional<TextBackup> backup;  // The backup of the unsaved text.
  // The folder's lock stops other windows from offering to restore the backup.
  std::shared_ptr<AutosaveFolder> backup_folder;
  std::string backup_text;
  // A backup of text that was typed for this file earlier and never saved.
  std::optional<TextBackup> old_backup;

  bool is_modified() const { return text != saved.text; }
  std::string name() const { return Path(saved.file).filename(); }
};

// The files that are open in the editor. A file with unsaved changes has a backup in the data folder until it
// is saved, so that no text is lost to a change of scene, another editor or the end of the program.
class EditedFiles {
 public:
  std::vector<EditedFile>& all() { return files_; }
  bool is_modified() const;

  // Takes the texts that are now on disk, and keeps unsaved changes. `scene` is the name that opens these
  // files.
  void follow(const std::vector<SceneText>& texts, const std::string& scene = {});
  void update_backups();
  bool has_stale_backups() const;
  // These two resolve a conflict.
  static void keep_mine(EditedFile& edited) { edited.has_conflict = false; }
  void take_theirs(EditedFile& edited);
  // These two restore or delete a file's old backup. Text that restoring replaces becomes an old backup
  // itself.
  void restore_old_backup(EditedFile& edited);
  static void discard_old_backup(EditedFile& edited);

  // Writes the files that have changed. If one of them is built in, the scene is saved as a working copy,
  // whose files are returned.
  std::vector<SceneText> save();
  // Saves the scene as a copy, and leaves the original files as they are. `name` has no extension.
  std::vector<SceneText> save_as(const Path& name);
  // With the text that they have in the editor.
  std::vector<SceneText> texts() const;

  // Returns the backups of the files that were closed unsaved since the last call.
  std::vector<Path> take_closed_backups();

 private:
  void close_unsaved(EditedFile& edited);

  std::vector<EditedFile> files_;  // In the order of SceneFile::texts.
  std::string scene_;
  std::vector<Path> closed_backups_;
  int last_id_ = 0;
};

}  // namespace myxo
