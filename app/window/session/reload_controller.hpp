#pragma once

#include "app/live/incoming_scene.hpp"
#include "app/live/live_scene.hpp"
#include "app/window/session/scene_loader.hpp"
#include "app/window/toolkit/file_dialog.hpp"

namespace myxo {

// Keeps a session in step with files. It reloads the open scene when it is edited, here or in another editor,
// and opens requested scenes once they are trusted and tried. Whatever it refuses becomes a message.
class ReloadController {
 public:
  // `watcher` must have read the files before the scene was opened, so that no change is missed.
  ReloadController(Device& device, OpenScene& open_scene, const RuleFaults& faults, SceneLoader& loader,
                   const Scene& scene, SceneWatcher watcher);
  ReloadController(const ReloadController&) = delete;
  ReloadController& operator=(const ReloadController&) = delete;
  // Says on standard error where any unsaved text is.
  ~ReloadController();

  LiveScene& live() { return live_; }
  const Parameters& parameters() { return scene_.parameters(); }
  IncomingScene& incoming() { return incoming_; }

  bool is_editor_open() const { return is_editor_open_ && live_.has_rules(); }
  void toggle_editor();
  // Saves the edited files at the next poll, by when the editor has handled all that was typed in this frame.
  void apply() { wants_to_apply_ = true; }
  void ask_where_to_save();
  // Lets a restored run edit and follow the files of this scene, if their digest is still the same. Returns
  // whether it is.
  bool attach_to(const std::string& scene_name, const std::string& digest);
  // Points the user to the newest backup of unsaved text, unless it belongs to the open scene.
  void mention_other_backup();
  // The last fault in the rules, with its file named as it is in the editor.
  std::optional<Error> fault();

  // How long an idle window may sleep before it must call `poll`. This may be infinite.
  double seconds_to_next_poll() const;
  struct Changes {
    bool to_panels = false;
    bool to_world = false;  // The simulation has been replaced.
  };
  Changes poll();

 private:
  bool save_if_asked();
  Changes reload_edits();
  Changes open_incoming();
  void show_problem();
  void announce_old_backup();

  OpenScene& scene_;
  const RuleFaults& faults_;
  SceneLoader& loader_;
  Messages& messages_;
  LiveScene live_;
  IncomingScene incoming_;
  FileDialog dialog_;
  std::string shown_problem_;
  std::string announced_backup_;
  double next_poll_ = 0;
  bool is_editor_open_ = false;
  bool wants_to_apply_ = false;
  bool backups_failed_ = false;
};

}  // namespace myxo
