#pragma once

#include <optional>

#include "app/live/spare_copy.hpp"

namespace myxo {

// A file of the scene, as the user has it in the panel.
struct Draft {
  SceneText saved;
  std::string text;
  bool is_shown = true;
  bool conflicts = false;          // The file has changed on disk while this had changes of its own.
  int id = 0;                      // It stays the same when the draft goes on as that of a copy.
  std::optional<SpareCopy> spare;  // Where its unsaved text is kept.
  std::shared_ptr<AutosaveFolder> spare_folder;  // Its lock keeps other windows from offering that text.
  std::string in_spare;
  std::optional<SpareCopy> offer;  // Text that was typed for this file earlier, and never saved.

  bool is_modified() const { return text != saved.text; }
  std::string name() const { return Path(saved.file).filename(); }
};

// The texts being edited. One with unsaved changes has a spare copy in the data folder until it is saved,
// so that nothing is lost to a change of scene, another editor or the end of the program.
class Drafts {
 public:
  std::vector<Draft>& all() { return drafts_; }
  bool is_modified() const;

  // Takes in what is now on disk. Unsaved changes stay. `scene` is the name that opens these files.
  void follow(const std::vector<SceneText>& texts, const std::string& scene = {});
  // Brings the spare copies up to date.
  void keep_spares();
  bool lacks_spares() const;
  // The two ways out of a conflict.
  static void keep_mine(Draft& draft) { draft.conflicts = false; }
  void take_theirs(Draft& draft);
  // The two answers to a draft's offer. Changes that restoring replaces are offered in their turn.
  void restore_offer(Draft& draft);
  static void discard_offer(Draft& draft);

  // Writes what has changed. If some of that is built in, the scene goes to a working copy, whose path is
  // returned.
  std::optional<Path> save();
  // Leaves the present files as they are.
  void save_as(const Path& toml);

  // The spare copies of texts that have left the panel unsaved since this was last asked.
  std::vector<Path> take_abandoned();

 private:
  std::vector<SceneText> texts() const;
  void go_on_as(const Path& toml);
  void abandon(Draft& draft);

  std::vector<Draft> drafts_;  // In the order of SceneFile::texts.
  std::string scene_;
  std::vector<Path> abandoned_;
  int last_id_ = 0;
};

}  // namespace myxo
